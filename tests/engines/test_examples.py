from itertools import islice

import numpy as np
import pytest

from nmt_simplify.engines.examples import Examples, write_examples


@pytest.fixture(scope="module")
def examples(job):
    return Examples(job().examples, "train")


def test_batches_cover_an_epoch_within_the_token_limit(examples):
    batches = examples.batches(100, np.random.default_rng(0))
    assert sorted(np.concatenate(batches)) == list(range(len(examples)))
    assert all(len(batch) * examples.lengths[batch].max() <= 100 for batch in batches)


def test_the_length_limit_is_counted(task, examples, tmp_path):
    too_long = write_examples(task, 4, tmp_path)
    kept = len(Examples(tmp_path, "train"))
    assert kept == sum(len(source.split()) <= 3 for source, _ in task.train[0])
    assert too_long["train"].total() == len(examples) - kept


def test_epochs_differ_and_skipping_finds_its_place(examples):
    epoch = len(examples.batches(400, np.random.default_rng(0)))
    whole = [batch.tolist() for batch in islice(examples.stream(400, 1, skip=0), epoch + 3)]
    assert whole[:3] != whole[epoch:]
    assert next(examples.stream(400, 1, skip=epoch + 2)).tolist() == whole[-1]
