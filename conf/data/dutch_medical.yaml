# What the experiments on real text share.
defaults: [dutch, downloads: public, _self_]

seeds: {files: ["download:van_simple"], format: tsv, columns: ["3"]}
test_sets:
  medical:
    files: ["bundled:medical_nl/test.tsv"]
    columns: [source, reference_1, reference_2]
    subset: style
    label: model-written
dev_sets:
  medical_dev:
    files: ["bundled:medical_nl/dev.tsv"]
    columns: [source, reference_1, reference_2]
    label: model-written
monolingual:
  NLMed: {files: ["download:medwiki"]}
ready_made:
  wikilarge: {files: ["download:wikilarge_complex", "download:wikilarge_simple"]}
