title: Remedies
# Each remedy gives the plain models further steps, so "further steps alone" is its control.
# The three models of the pivot share the steps that the one zero-shot model gets.
shared: [profile=open, system=zeroshot, train.steps=6000, train.further_steps=450, augment.sentences=15000]
rows:
  further steps alone: []
  zero-shot: [train.further_steps=0]
  control tokens: [control=access]
  denoising: [augment=denoise]
  back-translation: [augment=backtranslate]
  translated pairs: [augment=translate]
  ready-made pairs: [augment=ready_made]
  mixed corpora: [mix=translation]
  filtered pairs: [filter=simplification]
  subword dropout: [subword.dropout=0.1]
  guard: [guard.enabled=true]
  ready-made pairs, control tokens and guard: [augment=ready_made, control=access, guard.enabled=true]
  the same, then lexical: [augment=ready_made, control=access, guard.enabled=true, system.then=lexical-nl]
  pivot: [system=pivot, train.steps=2000, train.further_steps=0]
  pivot, further steps alone: [system=pivot, train.steps=2000, train.further_steps=150]
  pivot, mixed corpora: [system=pivot, train.steps=2000, train.further_steps=150, mix=translation]
  lexical: [system=lexical, lexical=nl, data=open, crossval.folds=0]
  lexical, guard: [system=lexical, lexical=nl, data=open, crossval.folds=0, guard.enabled=true]
