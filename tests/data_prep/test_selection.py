from dataclasses import replace

import numpy as np
import pytest
import torch

from data_prep.pairs import Pair, write_pairs
from data_prep.selection import pool as pool_module
from data_prep.selection import search, similarity
from data_prep.selection import settings as select_settings
from data_prep.selection.choice import choose
from data_prep.selection.encoders import embed, embed_unpadded, load_embedding_model
from data_prep.selection.similarity import embedding_similarity, tfidf_similarity

SEEDS = ["the doctor treats the infection", "this medicine lowers blood pressure"]
POOL = [
    "the doctor cured my infection",
    "we won the football match",
    "my blood pressure needs medicine",
    "the train leaves at noon",
    "word " * 2000,
]


@pytest.fixture
def select(tmp_path_factory, settings):
    def selected(sentences, folder=None, workers=1, **changes):
        folder = folder or tmp_path_factory.mktemp("shards")
        chosen = replace(settings().select, **{"shards": 1, "top_k": 1} | changes)
        size = write_pairs(folder / "pool", (Pair("other side", text, "p") for text in sentences))
        search.search_shards(search.Pool(folder / "pool", size, 1), SEEDS, chosen, 1, folder, workers)
        return choose(sorted(folder.glob("shard-*.npz")), chosen)

    return selected


def test_sbert_picks_each_seeds_nearest(select, embedding_model):
    matches = select(POOL, encoder="sbert", model=embedding_model)
    assert (matches["line"].tolist(), matches["seed"].tolist()) == ([0, 2], [0, 1])
    assert all(0.5 < score < 1 for score in matches["score"])


def test_near_duplicates_tie_by_line_at_any_batch_size(select, embedding_model):
    # The model reads all four spellings as the same tokens.
    twins = ["the doctor is in", "The doctor is in", "the  doctor is in", "THE DOCTOR IS IN"] * 10
    pool = [*twins, *["blood pressure " * n for n in range(1, 9)]]
    one, many = (select(pool, encoder="sbert", model=embedding_model, top_k=3, batch_size=n)["line"] for n in (1, 32))
    assert one.tolist() == many.tolist()
    assert one.tolist()[:3] == [0, 1, 2]


def test_streaming_equals_brute_force(select, monkeypatch):
    monkeypatch.setattr(search, "_CHUNK", 7)
    generator = np.random.default_rng(0)
    pool = [" ".join(generator.choice(" ".join(SEEDS + POOL[:4]).split(), 4)) for _ in range(300)]
    scores = np.vstack(list(tfidf_similarity(SEEDS, pool)(pool))).T.round(5)
    assert set(select(pool, top_k=9)["line"]) == set(np.argsort(-scores, kind="stable")[:, :9].flat)
    best = scores.max(axis=0)
    assert set(select(pool, method="global", pairs=20)["line"]) == set(np.argsort(-best, kind="stable")[:20])
    assert select(pool, method="threshold", threshold=0.5)["line"].tolist() == np.flatnonzero(best >= 0.5).tolist()


@pytest.mark.parametrize("device", ["cpu", "the GPU's path on the CPU", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("order", ["random", "rising", "few distinct"])
def test_the_kept_nearest_equal_brute_force(order, device, monkeypatch):
    monkeypatch.setattr(search, "_CHUNK", 300)
    monkeypatch.setattr(similarity, "_CPU_BLOCK", 70)
    monkeypatch.setattr(similarity, "_GPU_BLOCK", 70)
    generator = np.random.default_rng(0)
    # Whole numbers make every product exact, and many of them equal.
    seeds, vectors = (generator.integers(-9, 10, (rows, 6)).astype(np.float32) for rows in (17, 2000))
    if order == "rising":  # each sentence is the first seed's nearest so far
        vectors = vectors[np.argsort(vectors @ seeds[0])]
    elif order == "few distinct":
        vectors = vectors[generator.integers(0, 5, len(vectors))]
    build = embedding_similarity if device in ("cpu", "cuda") else similarity._on_device
    compare = build(lambda rows: vectors[rows], seeds, torch.device("cuda" if device == "cuda" else "cpu"))
    found, scores = search.search(range(2000), np.arange(2000), compare, len(seeds), 25), seeds @ vectors.T
    assert found.nearest_places.tolist() == np.sort(np.argsort(-scores, kind="stable")[:, :25]).tolist()
    assert found.nearest_scores.tolist() == np.take_along_axis(scores, found.nearest_places, 1).tolist()
    assert found.matches["seed"].tolist() == scores.argmax(0).tolist()
    assert found.matches["score"].tolist() == scores.max(0).tolist()


def test_the_corpus_is_read_once_for_all_shards(select, tmp_path, monkeypatch):
    pool = [f"{text} {number}" for number, text in enumerate(POOL[:4] * 50)]
    whole = select(pool, shards=5, sample=150).tolist()
    readings, blocks = [], pool_module._blocks
    monkeypatch.setattr(pool_module, "_BLOCK_BYTES", 100)
    monkeypatch.setattr(pool_module, "_blocks", lambda path: readings.append(path) or blocks(path))
    assert select(pool, tmp_path, shards=5, sample=150).tolist() == whole
    assert len(readings) == 1
    assert not list(tmp_path.glob("*.txt"))


def test_k_and_shards_may_exceed_the_sample(select):
    assert len(select(POOL, top_k=99, shards=20)) == 5
    assert len(select(POOL, top_k=99, shards=2, sample=3)) == 3


def test_resumes_by_shard(select, tmp_path, monkeypatch):
    whole = select(POOL * 4, tmp_path, shards=4)
    (tmp_path / "shard-0003.npz").unlink()
    searched, original = [], search.search
    monkeypatch.setattr(search, "search", lambda *arguments: searched.append(1) or original(*arguments))
    assert select(POOL * 4, tmp_path, shards=4).tolist() == whole.tolist()
    assert len(searched) == 1


def test_a_shard_stored_less_deep_than_it_is_long_gives_the_same(select, monkeypatch):
    generator = np.random.default_rng(1)
    pool = [" ".join(generator.choice(" ".join(SEEDS + POOL[:4]).split(), 4)) for _ in range(300)]
    whole = select(pool, top_k=5, shards=2).tolist()
    monkeypatch.setattr(search, "_CHUNK", 7)
    monkeypatch.setattr(select_settings, "_STORED_NEAREST", 24)
    assert select(pool, top_k=5, shards=2).tolist() == whole


@pytest.mark.slow
def test_workers_select_what_one_process_does(select):
    assert select(POOL * 4, workers=2, shards=3).tolist() == select(POOL * 4, shards=3).tolist()


def test_embedding_by_length_equals_plain_embedding(embedding_model):
    model, sentences = load_embedding_model(embedding_model), [*POOL, "", *POOL[:2], *SEEDS]
    np.testing.assert_allclose(embed_unpadded(model, sentences, 2), embed(model, sentences), atol=1e-5)


def test_the_first_pass_embeds_its_share_and_keeps_the_nearest(select, embedding_model):
    everyday = ["we won the football match", "the train leaves at noon", "she plays the piano", "it rains in May"]
    pool = [f"{one}, and {other}" for one in everyday for other in everyday] + [POOL[0], POOL[2]] * 2
    sbert = {"encoder": "sbert", "model": embedding_model}
    assert select(pool, first_pass=0.25, **sbert)["line"].tolist() == select(pool, **sbert)["line"].tolist() == [16, 17]
    assert len(select(pool, first_pass=0.25, method="threshold", threshold=-1, **sbert)) == 5
