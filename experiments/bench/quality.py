"""Whether the native engine's speed costs quality: dev BLEU of both engines' Tatoeba models, at equal steps."""

from statistics import mean

from data_prep.progress import log_to_standard_error
from experiments.bench.common import TATOEBA, settings
from nmt_simplify.engines.dev_scores import dev_score
from nmt_simplify.engines.task import Bitext
from nmt_simplify.pipeline.run import run

SEEDS = 1, 2, 3


def dev_bleu(engine: str, seed: int) -> float:
    config = settings("profile=tatoeba", f"engine={engine}", f"seed={seed}", "until=train")
    with log_to_standard_error():
        trained = run(config)
    dev = Bitext(TATOEBA, trained.path / "data" / "everyday.dev.tsv")
    return dev_score(trained.model(TATOEBA.name), [dev], "bleu", config.decode)


def main() -> None:
    scores = {engine: [dev_bleu(engine, seed) for seed in SEEDS] for engine in ("opennmt", "native")}
    for engine, by_seed in scores.items():
        print(f"{engine}: dev BLEU {mean(by_seed):.2f} ({' / '.join(f'{score:.2f}' for score in by_seed)})")
    print(f"difference={mean(scores['native']) - mean(scores['opennmt']):+.2f}")


if __name__ == "__main__":
    main()
