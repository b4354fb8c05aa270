"""The `score` settings."""

from dataclasses import dataclass

from data_prep.io.errors import check_range

MEANING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass
class ScoreSettings:
    """The `score` settings: the optional metrics, and the resampling."""

    meaning_model: str | None = None
    nlgeval: bool = False
    resamples: int = 1000
    seed: int = 1

    def __post_init__(self) -> None:
        check_range("score", self, "resamples", 100, 100_000)
        check_range("score", self, "seed", 0)
