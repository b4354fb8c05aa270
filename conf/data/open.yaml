defaults: [dutch_medical, _self_]

corpora:
  medical:
    source: NLMed
    target: ENMed
    parts:
      ecdc: {files: ["download:ecdc"], columns: [nl, en]}
      hpo: {files: ["download:hpo"], columns: [translation_value, source_value], terms: true}
  wiki:
    source: ENMed
    target: ENSimp
    parts:
      bercken_full: {files: ["download:bercken_full"], format: tsv, columns: ["1", "2"]}
      bercken_partial: {files: ["download:bercken_partial"], format: tsv, columns: ["1", "2"]}
      kauchak_1: {files: ["download:kauchak_1_normal", "download:kauchak_1_simple"]}
      kauchak_2: {files: ["download:kauchak_2_normal", "download:kauchak_2_simple"]}
  everyday:
    source: ENSimp
    target: NLSimp
    select_on: ENSimp
    parts:
      tatoeba: {files: ["download:tatoeba/nld.txt"], format: tsv, columns: ["1", "2"]}
      chat_en: {files: ["download:chat"], columns: [source, reference], where: {source_language: en}}
      chat_nl: {files: ["download:chat"], columns: [reference, source], where: {source_language: nl}}
      subtitles: {files: ["download:subtitles"], format: tsv, columns: ["5", "6"], where: {"1": en/}, subtitles: true}
test_sets:
  municipal:
    files: ["download:municipal"]
    columns: [Complex, Simple]
    label: City of Amsterdam, not medical
