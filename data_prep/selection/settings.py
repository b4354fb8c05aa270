from dataclasses import dataclass

from data_prep.io.errors import UserError, check_choice, check_range

_STORED_NEAREST = 2**21


@dataclass
class SelectSettings:
    """The `select` settings: how the pairs nearest to the seed sentences are found."""

    method: str
    encoder: str
    model: str
    sample: int
    shards: int
    top_k: int  # for per_seed
    pairs: int  # for global and random
    threshold: float  # for threshold
    batch_size: int
    first_pass: float | None = None  # the share of the sample that is embedded

    def __post_init__(self) -> None:
        check_choice("select.method", self.method, ["per_seed", "global", "threshold", "random", "none"])
        check_choice("select.encoder", self.encoder, ["sbert", "tfidf"])
        check_range("select", self, "sample shards top_k pairs batch_size", 1)
        check_range("select", self, "threshold", -1, 1)
        check_range("select", self, "first_pass", 0.001, 1)
        if self.first_pass and self.encoder != "sbert":
            raise UserError("select.first_pass saves embeddings, and TF-IDF makes none. Set it to null.")

    @property
    def uses_similarity(self) -> bool:
        return self.method not in ("random", "none")

    def depth(self, seeds: int) -> int:
        """Return how many of each seed's nearest a shard stores: enough that another k needs no new embedding."""
        return max(self.top_k, _STORED_NEAREST // seeds)
