method: sentencepiece
size: 50_000
