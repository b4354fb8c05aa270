# Paths are within NMT_SIMPLIFY_DATA. A file without a checksum has one recorded at its first download.
emea:
  path: emea/en-nl.txt.zip
  url: https://object.pouta.csc.fi/OPUS-EMEA/v3/moses/en-nl.txt.zip
opensubtitles:
  path: opensubtitles/en-nl.txt.zip
  url: https://object.pouta.csc.fi/OPUS-OpenSubtitles/v2018/moses/en-nl.txt.zip
hwang_normal:
  path: wiki_hwang/train.en
  url: https://raw.githubusercontent.com/senisioi/NeuralTextSimplification/0c09d3d506580566667943ee8396beaac0a1bef8/data/train.en
hwang_simple:
  path: wiki_hwang/train.sen
  url: https://raw.githubusercontent.com/senisioi/NeuralTextSimplification/0c09d3d506580566667943ee8396beaac0a1bef8/data/train.sen
van_simple:
  path: wiki_medical_van/SimpleMedicalCorpora
  url: https://raw.githubusercontent.com/vanh17/MedTextSimplifier/ead2b40a18da13824226ca0d291ddfa3e784397c/data_processing/SimpleMedicalCorpora
  sha256: 2452b172f96dce986668cc87c83604dc9004f82a3ba56b5dd3f528954a94cc5e
ecdc:
  path: ecdc/ECDC.tmx.gz
  url: https://raw.githubusercontent.com/TermSearch/tmx2json/74f29405ca1df0642b0dfaa09394a104973bf714/testing-data/ECDC.tmx.gz
  sha256: c71e11185cf99ddc57b067bfff671127e99bf72ea5fa2d3d0f179c5e651774b2
hpo:
  path: hpo_nl/hp-nl.babelon.tsv
  url: https://raw.githubusercontent.com/obophenotype/hpo-translations/9d215e067632501c73b915674f491d922117df71/babelon/hp-nl.babelon.tsv
  sha256: b18cf27fe6ada0accc8c798c8fc9a615675dfeedd60daa471853a96c967f8373
bercken_full:
  path: wiki_medical_bercken/expert_fully_aligned.txt.gz
  url: https://raw.githubusercontent.com/myTomorrows-research/public/5b054a88746b7d4422732e2fd3ee6a77a8a53918/WWW2019/expert_fully_aligned.txt.gz
  sha256: 9d449da6b1306c339ea228c960845cea5f1b4fef5f5beaa7ec74ab6483380ea8
bercken_partial:
  path: wiki_medical_bercken/expert_partially_aligned.txt.gz
  url: https://raw.githubusercontent.com/myTomorrows-research/public/5b054a88746b7d4422732e2fd3ee6a77a8a53918/WWW2019/expert_partially_aligned.txt.gz
  sha256: 8a7cd50c08eae233d8f3a7f52de205e85ac296cab9989896b8ac12975f14c768
kauchak_1_normal:
  path: wiki_kauchak/src_valid.txt
  url: https://raw.githubusercontent.com/Aakash12980/Sentence-Simplification-using-BERT-GPT2/0743e6ca4186e134b90d6acc923baccd269cf496/dataset/src_valid.txt
  sha256: cc585af3090f9941eac74ff3a44f75d382a5beeb3a9e2f2609d78d8b27ad62dd
kauchak_1_simple:
  path: wiki_kauchak/tgt_valid.txt
  url: https://raw.githubusercontent.com/Aakash12980/Sentence-Simplification-using-BERT-GPT2/0743e6ca4186e134b90d6acc923baccd269cf496/dataset/tgt_valid.txt
  sha256: 5354f1f877bc7fc4344182dcf4bd358ce0ea52c66a659d786d84299fe095fd09
kauchak_2_normal:
  path: wiki_kauchak/src_test.txt
  url: https://raw.githubusercontent.com/Aakash12980/Sentence-Simplification-using-BERT-GPT2/0743e6ca4186e134b90d6acc923baccd269cf496/dataset/src_test.txt
  sha256: 8e929e21f17baeee0cfc29f802530507e2a94b57c11c9b75cd6ebc220c4bc0af
kauchak_2_simple:
  path: wiki_kauchak/tgt_test.txt
  url: https://raw.githubusercontent.com/Aakash12980/Sentence-Simplification-using-BERT-GPT2/0743e6ca4186e134b90d6acc923baccd269cf496/dataset/tgt_test.txt
  sha256: 8f6eb673d03ad7cf8427267909cd6be9680b0651ebd569f7bb39e85d591402dc
tatoeba:
  path: tatoeba/nld-eng.zip
  url: https://raw.githubusercontent.com/scorepia/Neural_Machine_Translation/0231a893cd59fd1c90399be8669804da10345e41/data/nld-eng.zip
  sha256: 792da83d35998ddf1b5018d7ce8dc2fad33f820df7831e13112990fa6f9dd217
chat:
  path: chat/en-nl.csv
  url: https://raw.githubusercontent.com/WMT-Chat-task/chat-task-2024-data/12a34149267dd9ae98e60e0ec2e415707fad5618/train/en-nl.csv
  sha256: 99fac634c9ca8520994dd1900c7b7c8ee55a9eea072ca2aa38bb675a9b18769c
subtitles:
  path: subtitles/pairs-nl.txt
  url: https://raw.githubusercontent.com/Helsinki-NLP/XED/76666d251f147cf518071bef4f8415dab6b96115/subtitle-retrieval/students/pairs-nl.txt
  sha256: 7055576d815b55f1f1936f78beda85dcc09828664da5db8cbc018d324ca3a6a1
municipal:
  path: municipal_nl/complex-simple-v1-anonymized.csv
  url: https://raw.githubusercontent.com/Amsterdam-AI-Team/dutch-municipal-text-simplification/961c8c291d52bcf0312580483064327b7fa9db38/complex-simple-sentences/complex-simple-v1-anonymized.csv
  sha256: 66bd52c7bd437142db27f0b7a9b682b09e27bb868288e0c3b3e4729ab66f97fd
hard_words_nl:
  path: municipal_nl/contextualized-lexical-simplification-hobo-evaluation-set-2022.tsv
  url: https://raw.githubusercontent.com/Amsterdam-AI-Team/dutch-municipal-text-simplification/961c8c291d52bcf0312580483064327b7fa9db38/contextualized-lexical-simplification/contextualized-lexical-simplification-hobo-evaluation-set-2022.tsv
  sha256: a1cb98a8e72a101c41df573f7251377f84d20203f9100f27f25670b58a4c3ab0
laymaker_dev:
  path: laymaker/dev-set.csv
  url: https://raw.githubusercontent.com/babylonhealth/laymaker/71db265fc5fecf75c91b03c15d6f19862b4510ba/data/dev-set-%28alpha%29.csv
  sha256: 9c2c8643813853c67787f7f2e54f45f1fc19cf6d69f92d4bc3bf2da444e992a8
laymaker_test:
  path: laymaker/test-set.csv
  url: https://raw.githubusercontent.com/babylonhealth/laymaker/71db265fc5fecf75c91b03c15d6f19862b4510ba/data/test-set.csv
  sha256: 18ca18da2257eb0223d19349684a000dceafa8b21643ec35e7625838890d7ab1
vanderbilt_clinic:
  path: abbreviations/vanderbilt_clinic_notes.txt
  url: https://raw.githubusercontent.com/lisavirginia/clinical-abbreviations/c2530a6519ec02246a4f577bf073e4dfe9428518/sources/4-vanderbilt/vanderbilt_clinic_notes.txt
  sha256: 70824585e716d868e918635efb48da5864e4ba48015d56cfe4d8803749b1f957
vanderbilt_discharge:
  path: abbreviations/vanderbilt_discharge_sums.txt
  url: https://raw.githubusercontent.com/lisavirginia/clinical-abbreviations/c2530a6519ec02246a4f577bf073e4dfe9428518/sources/4-vanderbilt/vanderbilt_discharge_sums.txt
  sha256: 6b09e107f7298180e6e69b6074926c59a19ce1e2773368b99a2a9ed29e23ec10
stetson:
  path: abbreviations/sense_distribution_448.txt
  url: https://raw.githubusercontent.com/lisavirginia/clinical-abbreviations/c2530a6519ec02246a4f577bf073e4dfe9428518/sources/6-stetson/sense_distribution_448.txt
  sha256: 6ea68f1fe2fff2bc202896862b4c859af32c2ba102a7d4e649562ad87a1c2037
wikipedia_abbreviations:
  path: abbreviations/wikipedia_abbreviation_database.csv
  url: https://raw.githubusercontent.com/lisavirginia/clinical-abbreviations/c2530a6519ec02246a4f577bf073e4dfe9428518/sources/5-wikipedia/wikipedia_abbreviation_database.csv
  sha256: 5d01dbece7e7a0dc37c926ef8c45c25da7426a40f5811ca3331793fcc4ea4d70
berman:
  path: abbreviations/12000_pathology_abbreviations.txt
  url: https://raw.githubusercontent.com/lisavirginia/clinical-abbreviations/c2530a6519ec02246a4f577bf073e4dfe9428518/sources/3-berman/12000_pathology_abbreviations.txt
  sha256: b8ae6c69e6167949de376b46db248ce61673c03c45d1c79d9d09fc5f5514b6ab
cdisc:
  path: cdisc/SDTM_Terminology.tar.xz
  url: https://raw.githubusercontent.com/patterninstitute/sdtm.terminology/e4fdc5f0f86997df89e15b39a33fbef10070915b/data-raw/SDTM%20Terminology.tar.xz
  sha256: e741707c9c90939981a251be05438cf5bb32d74fdb4b2d025e0160d8269109ac
medquad:
  path: medquad/MedQuAD.zip
  url: https://github.com/abachaa/MedQuAD/archive/577bd37b96c02d1833b2c9eed2de9f96964e96cb.zip
medwiki:
  path: medwiki_nl/articles.nl.txt
  url: https://raw.githubusercontent.com/akkikiki/BLI_classifier/193c3069df7564b52ad7499c2a9bcdc9f7c70f3d/eacl_data/articles.nl.txt
  sha256: 36985c990f9ec88d751e599354405b3c49b47ec5a6fa84c353b1f12495f11db3
wikilarge_complex:
  path: wikilarge_nl/wikilarge.train.orig
  url: https://raw.githubusercontent.com/tsei902/simplify_dutch/ee86b72687f9c8d1f1c4bc78a2d1ab5b43a1445b/resources/datasets/wikilarge/wikilarge.train.orig
  sha256: 96db82a0eaa340b812ac4c876bbbc2493ae09f52806a1bb02d48147c3521a537
wikilarge_simple:
  path: wikilarge_nl/wikilarge.train.simp
  url: https://raw.githubusercontent.com/tsei902/simplify_dutch/ee86b72687f9c8d1f1c4bc78a2d1ab5b43a1445b/resources/datasets/wikilarge/wikilarge.train.simp
  sha256: b06c389b895f0ac9f5a81b5ab85d22d6ae3731c85434050654f0ba99fe1d283d
