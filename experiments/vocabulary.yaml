title: Vocabulary size
shared: [profile=thesis, system=pivot]
rows:
  50,000 merges: [subword.size=50000]
  32,000 merges: [subword.size=32000]
  16,000 merges: [subword.size=16000]
  8,000 merges: [subword.size=8000]
  4,000 merges: [subword.size=4000]
