lang: en
title: Rating sentences
columns: [code, original, rewritten]
texts: [Original, Rewritten]
task:
  - Each item has a sentence and a rewritten version of it. Give the rewritten version three ratings.
  - Take each question by itself. A sentence can be flawless and still say something other than the original.
  - The same original may come up again, and sometimes nothing has been changed. Go by your own impression, and look nothing up.
  - The sentences may be wrong. Do not take them as medical advice.
in_form: >-
  You can take a break: this browser remembers your answers, and nothing is sent over the internet.
  When you have finished, click ‘Save answers’ and send the file to the researcher.
in_sheet: Fill in the last three columns with whole numbers. Leave the column ‘code’ as it is.
scales:
  meaning:
    name: Meaning
    column: meaning (1 to 5)
    question: Does the rewritten sentence say the same as the original?
    help: Watch numbers, amounts and words such as ‘not’ too.
    labels: [not at all, a little, about half, nearly, fully]
  grammar:
    name: Grammar
    column: grammar (1 to 5)
    question: Is the rewritten sentence well formed?
    help: Capitals and typing errors do not count.
    labels: [unreadable, many errors, some errors, nearly right, flawless]
  simplicity:
    name: Simplicity
    column: simplicity (-2 to +2)
    question: Is the rewritten sentence harder or easier to read than the original?
    help: Think of a reader without medical knowledge.
    labels: [much harder, a bit harder, no difference, a bit easier, much easier]
empty: (no text)
progress: "{done} of {total} rated"
next: Go to the first open question
save: Save answers
saved: Saved as {name}.
saved_early: Saved as {name}, but some items are not rated yet.
no_storage: This browser cannot remember your answers. Save them before you close the page.
comprehension:  # what differs in that study
  title: Understanding instructions
  columns: [code, instruction, question, options, answer (number)]
  texts: [Instruction]
  task:
    - Each item has an instruction for a medicine, and a question about it. Choose one answer.
    - Go by the instruction alone, and look nothing up. If you are unsure, choose what seems likeliest.
    - The instructions are not meant for you, and may be wrong. Do not take them as medical advice.
  in_sheet: Put the number of your answer in the last column. Leave the column ‘code’ as it is.
  scales: {}
  progress: "{done} of {total} answered"
  saved_early: Saved as {name}, but some questions are not answered yet.
