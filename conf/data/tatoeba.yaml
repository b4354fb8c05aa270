defaults: [downloads: public, _self_]

varieties: {EN: en, NL: nl}
route: [EN, NL]
corpora:
  everyday:
    source: EN
    target: NL
    parts:
      tatoeba: {files: ["download:tatoeba/nld.txt"], format: tsv, columns: ["1", "2"]}
