# null is tuned on dev data.
threshold: null
k: null
r: null
grid:
  threshold: [1, 3, 10, 30, 100, 300, 1000, 3000]
  k: [5, 4, 3, 2, 1]
  r: [1, 2, 3, 4, 5]
order: 6
beam_size: 5
# Beyond the paper
phrases: true
shorthand: true
priors: true
word_classes: true
length_correction: 1.0
simpler_only: true
agreement: true
margin: 1.5
