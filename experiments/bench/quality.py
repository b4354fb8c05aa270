"""Whether the native engine's speed costs quality: dev BLEU of both engines' Tatoeba models, at equal steps."""

from data_prep.io.progress import log_to_standard_error
from experiments.bench.common import TATOEBA, settings
from nmt_simplify.engines.dev_scores import dev_score
from nmt_simplify.engines.task import Bitext
from nmt_simplify.experiment.run import run


def dev_bleu(engine: str) -> float:
    config = settings("profile=tatoeba", f"engine={engine}", "until=train")
    with log_to_standard_error():
        trained = run(config)
    dev = Bitext(TATOEBA, trained.path / "data" / "everyday.dev.tsv")
    return dev_score(trained.model(TATOEBA.name), [dev], "bleu", config.decode)


def main() -> None:
    scores = {engine: dev_bleu(engine) for engine in ("opennmt", "native")}
    for engine, score in scores.items():
        print(f"{engine}: dev BLEU {score:.2f}")
    print(f"difference={scores['native'] - scores['opennmt']:+.2f}")


if __name__ == "__main__":
    main()
