method: subword_nmt
size: 50_000
