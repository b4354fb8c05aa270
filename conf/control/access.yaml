# Martin et al. (2020), without their parser-based token.
defaults: [none, _self_]
features: [length, edit, rarity]
