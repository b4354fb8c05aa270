lowercase: true
strip_punctuation: true
deduplicate: true
short_characters: 6
max_tokens: 160
subtitles: true
max_length_ratio: 2.0
