defaults: [dutch_medical, _self_]

corpora:
  wiki:
    source: ENMed
    target: ENSimp
    parts:
      hwang: {files: ["download:hwang_normal", "download:hwang_simple"]}
      bercken_full: {files: ["download:bercken_full"], format: tsv, columns: ["1", "2"]}
      bercken_partial: {files: ["download:bercken_partial"], format: tsv, columns: ["1", "2"]}
