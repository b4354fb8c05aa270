# The resources of `--model lexical-en`.
defaults: [lexicons, _self_]

lang: en
data: instructions
note: The bundled lexicon, corpus and test set are model-written, have one author, and are not clinically reviewed.
corpus:
  dosing: {files: ["bundled:lexical_${lexical.lang}/corpus/dosing.txt"]}
  health: {files: ["bundled:lexical_${lexical.lang}/corpus/health.txt"]}
  senses: {files: ["bundled:lexical_${lexical.lang}/corpus/senses.txt"]}
drugs: bundled:lexical_${lexical.lang}/drugs.txt
stack: [bundled]
