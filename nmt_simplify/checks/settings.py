"""The `guard` settings."""

from dataclasses import dataclass

from data_prep.io.errors import check_range


@dataclass
class GuardSettings:
    """How the guard chooses among the candidates of each step."""

    enabled: bool = True
    candidates: int = 6
    rank_cost: float = 0.2  # how much simpler an output must be to move up one place
    min_kept: float = 0.1  # the share of the source's letters that a free rewriting must keep

    def __post_init__(self) -> None:
        check_range("guard", self, "candidates", 1, 100)
        check_range("guard", self, "rank_cost", 0)
        check_range("guard", self, "min_kept", 0, 1)
