defaults: [dutch, _self_]

corpora:
  medical:
    source: NLMed
    target: ENMed
    parts:
      synthetic: {files: ["synthetic:medical.tsv"], columns: ["1", "2"]}
  wiki:
    source: ENMed
    target: ENSimp
    parts:
      synthetic: {files: ["synthetic:wiki.tsv"], columns: ["1", "2"]}
  everyday:
    source: ENSimp
    target: NLSimp
    select_on: ENSimp
    parts:
      synthetic: {files: ["synthetic:subtitles.tsv"], columns: ["1", "2"], subtitles: true}
seeds: {files: ["synthetic:seeds.txt"]}
test_sets:
  demo: {files: ["synthetic:test.tsv"], columns: ["1", "2"], label: synthetic}
dev_sets:
  demo_dev: {files: ["synthetic:dev.tsv"], columns: ["1", "2"], label: synthetic}
