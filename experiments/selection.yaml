title: Selection methods
shared: [profile=thesis, system=pivot]
rows:
  nearest to each seed: []
  nearest overall: [select=global]
  above a threshold: [select=threshold]
  TF-IDF: [select=tfidf]
  random: [select=random]
