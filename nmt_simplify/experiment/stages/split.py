"""The split stage. It sees all corpora at once, as one hop's test sentence may stand in another hop's corpus."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from data_prep.corpora import DataSettings
from data_prep.io.errors import UserError
from data_prep.io.progress import track
from data_prep.pairs import Pair, read_pairs, write_pairs
from data_prep.readers import read_rows
from data_prep.splits import SplitSettings, hold_out, keys_of, training_pairs
from data_prep.text import TextSettings, normalise, sentence_key
from nmt_simplify.engines.task import Bitext, Direction
from nmt_simplify.experiment.cache import Cache, Counts, Result, funnel


def split_file(folder: Path, corpus: str, split: str) -> Path:
    return folder / f"{corpus}.{split}.tsv"


def bitexts(corpora: Sequence[tuple[str, Direction]], data: DataSettings, splits: Path, split: str) -> list[Bitext]:
    """Return one split of each corpus. Directions are added after the split, so no test pair trains in reverse."""
    return [
        Bitext(direction, split_file(splits, name, split), reverse=data.corpora[name].source != direction.source)
        for name, direction in corpora
    ]


def reserved_keys(data: DataSettings) -> set[str]:
    """Return the keys of the sentences that no model may train on."""
    return {
        sentence_key(normalise(text, "", TextSettings(True, True)))
        for source in (*data.test_sets.values(), *data.dev_sets.values(), *data.exclude.values())
        for row in read_rows(source)
        for text in row
    }


def split_stage(cache: Cache, data: DataSettings, corpora: dict[str, Path], settings: SplitSettings) -> Result:
    """Split each corpus into train, dev and test files, with no held-out sentence in any training file."""
    reserved = reserved_keys(data)
    term_lists = {name: [part for part, source in data.corpora[name].parts.items() if source.terms] for name in corpora}

    def build(folder: Path) -> Counts:
        held: dict[str, list[Pair]] = {}
        held_keys: set[str] = set()
        sizes: dict[str, dict[str, int]] = {}
        for name, path in corpora.items():
            dev, test = hold_out(read_pairs(path), term_lists[name], reserved | held_keys, settings, data.seed)
            held[name] = dev + test
            held_keys |= keys_of(held[name])
            sizes[name] = {
                split: write_pairs(split_file(folder, name, split), pairs)
                for split, pairs in (("dev", dev), ("test", test))
            }
        dropped: Counter[str] = Counter()
        for name, path in corpora.items():
            pairs = track(read_pairs(path), f"splitting {name}")
            train = training_pairs(pairs, held[name], reserved, held_keys, dropped)
            sizes[name]["train"] = write_pairs(split_file(folder, name, "train"), train)
            if not all(sizes[name].values()):
                raise UserError(
                    f"data.corpora.{name} has too few sentences left to split: {sizes[name]}. "
                    "Add data, or loosen the `clean` and `select` settings."
                )
        return funnel(sum(sum(size.values()) for size in sizes.values()), dropped) | {"sizes": sizes}

    identity = [settings, data.seed, term_lists, sorted(reserved)]
    return cache.stage("split", "corpora", identity, list(corpora.values()), build)
