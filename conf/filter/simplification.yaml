identical: true
min_overlap: 0.4
