"""What tables and plots call the metrics and the baselines."""

METRICS = {
    "sari": "SARI",
    "sari_add": "SARI add",
    "sari_keep": "SARI keep",
    "sari_delete": "SARI delete",
    "sari_xu": "Sentence SARI (Xu et al.)",
    "bleu": "BLEU",
    "chrf": "chrF",
    "meteor": "METEOR (exact and stem)",
    "meteor_nlgeval": "METEOR (nlg-eval, English settings)",
    "pinc": "PINC",
    "copy_rate": "Copies %",
    "faithful": "Faithful %",
    "numbers_kept": "Numbers kept %",
    "units_kept": "Doses and units kept %",
    "negation_kept": "Negation kept %",
    "right_language": "Right language %",
    "no_loops": "No loops %",
    "meaning": "Meaning similarity",
    "compression_ratio": "Compression ratio",
    "sentence_splits": "Sentence splits",
    "levenshtein_similarity": "Levenshtein similarity",
    "additions_proportion": "Additions",
    "deletions_proportion": "Deletions",
    "reading_ease": "Reading ease",
}
HEADLINE = ("sari", "bleu", "meteor", "meteor_nlgeval", "meaning", "faithful", "copy_rate")
_BASELINES = {
    "copy": "baseline: copy the source",
    "truncate": "baseline: first 80% of words",
    "unrelated": "baseline: an unrelated sentence",
}


def system_label(name: str) -> str:
    return _BASELINES.get(name, name)
