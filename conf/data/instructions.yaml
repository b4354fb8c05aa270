# For system=lexical, which needs no parallel corpus.
defaults: [downloads: public, _self_]

varieties: {ENMed: en, ENSimp: en}
route: [ENMed, ENSimp]
test_sets:
  instructions:
    files: ["bundled:instructions_en/test.tsv"]
    columns: [source, reference]
    subset: subset
    label: model-written
dev_sets:
  instructions_dev:
    files: ["bundled:instructions_en/dev.tsv"]
    columns: [source, reference]
    label: model-written
