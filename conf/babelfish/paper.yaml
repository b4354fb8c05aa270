# Section 3.1 of Sakakini et al. (2020), and nothing more.
defaults: [extended, _self_]
phrases: false
shorthand: false
priors: false
word_classes: false
length_correction: 0.0
simpler_only: false
agreement: false
margin: 1.0
