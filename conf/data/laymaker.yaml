# The first test set gives a run's headline scores, and the first dev set tunes it.
defaults: [_self_, instructions]

test_sets:
  laymaker: {files: ["download:laymaker_test"], columns: [original, reference], label: simplified by clinicians}
dev_sets:
  laymaker_dev: {files: ["download:laymaker_dev"], columns: [original, reference], label: simplified by clinicians}
