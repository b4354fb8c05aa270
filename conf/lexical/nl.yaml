# The resources of `--model lexical-nl`.
defaults: [en, _self_]

lang: nl
data: dutch_medical
