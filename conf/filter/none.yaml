identical: false
min_overlap: 0.0
