from dataclasses import dataclass

from data_prep.errors import check_choice, check_range


@dataclass
class SelectSettings:
    method: str
    encoder: str
    model: str
    sample: int
    shards: int
    top_k: int  # for per_seed
    pairs: int  # for global and random
    threshold: float  # for threshold
    batch_size: int

    def __post_init__(self) -> None:
        check_choice("select.method", self.method, ["per_seed", "global", "threshold", "random", "none"])
        check_choice("select.encoder", self.encoder, ["sbert", "tfidf"])
        check_range("select", self, "sample shards top_k pairs batch_size", 1)
        check_range("select", self, "threshold", -1, 1)

    @property
    def uses_similarity(self) -> bool:
        return self.method not in ("random", "none")
