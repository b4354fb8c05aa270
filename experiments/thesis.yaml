title: The thesis's comparison
shared: [profile=thesis]
rows:
  pivot: [system=pivot]
  zero-shot: [system=zeroshot]
