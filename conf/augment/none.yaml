denoise: 0.0
backtranslate: 0.0
translate: 0.0
ready_made: 0.0
sentences: 500_000
min_overlap: 0.4
