folds: 5  # 0 leaves the cross-validation out
tuning_share: 0.2
metamap: {}
neural: null
