dev: 1000
test: 1000
max_share: 0.05
