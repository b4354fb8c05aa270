"""Prints how each metric correlates with the public human ratings of ASSET and Simplicity-DA."""

from pathlib import Path

import pandas as pd
import yaml

from data_prep.corpora import Download
from data_prep.downloads import fetch
from data_prep.io.files import read_lines
from nmt_simplify import correlate
from nmt_simplify.config import load_configs
from nmt_simplify.metrics.settings import MEANING_MODEL
from nmt_simplify.report.rating_tables import correlation_table

SCALES = ["meaning", "fluency", "simplicity"]


def rated_outputs(files: dict[str, Path]) -> dict[str, pd.DataFrame]:
    """Each has a row for each output: its `line` in ASSET test (from 0), and its mean of each rater's z-scores."""
    single = pd.read_csv(files["asset/human_ratings.csv"])
    by_rater = single.groupby("worker_id").rating
    single["z"] = (single.rating - by_rater.transform("mean")) / by_rater.transform("std")
    asset = single.pivot_table(index=["original_sentence_id", "simplification"], columns="aspect", values="z")
    direct = pd.read_csv(files["simplicity_da/simplicity_DA.csv"])
    z_scores = {scale: direct[f"{scale}_zscore"] for scale in SCALES}
    return {
        "Simplicity-DA": pd.DataFrame({"line": direct.sent_id - 1, "output": direct.simp_sent, **z_scores}),
        "ASSET": asset.rename_axis(["line", "output"]).reset_index(),
    }


def main() -> None:
    addresses = yaml.safe_load(Path(__file__).with_name("rated_data.yaml").read_bytes())
    files = {path: fetch(Download(path, **address)) for path, address in addresses.items()}
    downloads = load_configs(["profile=english"])[0].data.downloads
    test_set = [list(read_lines(fetch(one))) for name, one in downloads.items() if name.startswith("asset_test")]
    print(
        "# Metrics against human ratings\n\nWritten by `correlations.py`. [Method](README.md#metrics-against-people)."
    )
    for name, rated in rated_outputs(files).items():
        sources, *references = ([lines[line] for line in rated.line] for lines in test_set)
        frame = correlate(
            sources, rated.output, references, rated[SCALES], "en", meaning_model=MEANING_MODEL, nlgeval=True
        )
        print(f"\n{correlation_table(name, frame).markdown()}")


if __name__ == "__main__":
    main()
