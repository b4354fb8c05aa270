from dataclasses import asdict
from pathlib import Path

import pytest

from data_prep.io.errors import UserError
from nmt_simplify.config import load_configs

CONF = Path(__file__).parents[1] / "conf"
BUILDING_BLOCKS = {"dutch", "lexicons"}
WITHOUT_CORPORA = {"data=instructions": "en", "data=laymaker": "en", "data=dutch_medical": "nl"}
OPTIONS = sorted(
    f"{path.parent.name}={path.stem}" for path in CONF.glob("*/*.yaml") if path.stem not in BUILDING_BLOCKS
)


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_composes(settings, option):
    needed = ["system=lexical"] if option.startswith("lexical=") else []
    if option in WITHOUT_CORPORA:
        needed = ["system=lexical", f"lexical={WITHOUT_CORPORA[option]}"]
    if option.startswith("augment="):
        needed = ["system=zeroshot", "data=open"]
    if option == "system=custom":
        needed = ["steps.plain={kind:bundled_lexical,model:lexical-nl}"]
    if option == "data=wikipedia":
        needed = ["profile=pretrained"]
    assert settings(option, *needed).run_dir.startswith("runs/")


def test_the_thesis_profile_has_the_thesiss_values(settings):
    config = asdict(settings("profile=thesis", "system=zeroshot"))
    expected = {
        "system": {"tag_position": "source"},
        "clean": {"lowercase": True, "short_characters": 6, "max_tokens": 160},
        "select": {"model": "sentence-transformers/paraphrase-distilroberta-base-v1"}
        | {"method": "per_seed", "encoder": "sbert", "sample": 20_000_000, "shards": 20, "top_k": 15},
        "split": {"dev": 1000, "test": 1000},
        "subword": {"method": "subword_nmt", "size": 50_000},
        "model": {"encoder_layers": 6, "decoder_layers": 6, "width": 256, "feed_forward": 2048, "heads": 8}
        | {"dropout": 0.1},
        "train": {"steps": 30_000, "validate_every": 500, "warmup_steps": 4000, "report_every": 100, "accumulate": 8}
        | {"adam_beta1": 0.9, "adam_beta2": 0.998, "learning_rate": 2.0, "max_grad_norm": 0.0, "batch_tokens": 4096}
        | {"label_smoothing": 0.1, "max_length": 150, "patience": 3, "average_checkpoints": 1},
        "decode": {"beam_size": 6, "target_pieces_only": False},
    }
    assert {group: {key: config[group][key] for key in values} for group, values in expected.items()} == expected


def test_a_group_option_keeps_the_profiles_sizes(settings):
    select = settings("profile=open", "select=global").select
    assert (select.method, select.shards) == ("global", 4)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("train.stepz=3", "stepz"),
        ("+train.stepz=3", "stepz"),
        ("data.seeds.encodng=cp1252", "encodng"),
        ("data.corpora.medcal.select_on=NLMed", "medcal"),
        ("train.steps=many", "train.steps"),
        ("train.steps=0", "train.steps is 0"),
        ("profile=opne", "open"),
        ("until=selct", "choose one of: sources"),
        ("select.method=best", "select.method"),
        ("model.heads=5", "multiple of model.heads"),
        ("data.route=[NLMed,NLSimp]", "none of data.corpora joins"),
        ("data.varieties.NLSimp=xx", "xx"),
        ("decode.beam_size=1,2", "Add -m"),
        ("run_dir=data/patiënt (v2).txt", "needs quotes"),
        ("model.kind=lstm", "needs engine=opennmt"),
        ("model.word_vectors=[a.txt]", "for model=lstm"),
        ("select.first_pass=0.1", "TF-IDF makes none"),
        ("workers=0", "workers is 0"),
        ("steps", "KEY=VALUE"),
    ],
)
def test_a_mistake_is_named_in_one_line(settings, override, message):
    with pytest.raises(UserError, match=message) as error:
        settings(override)
    assert "\n" not in str(error.value)


def test_folder_names(settings):
    assert settings("system=zeroshot", "profile=open", "until=select").run_dir == "runs/open-zeroshot"
    assert settings("seed=2", "decode.beam_size=4").run_dir == "runs/demo-pivot-decode.beam_size=4+seed=2"
    assert settings("run_dir='patiënt (v2)'").run_dir == "patiënt (v2)"
    one, other = (settings(f"data.seeds.files=['{path}']").run_dir for path in ("../a b", "../a/b"))
    assert one != other
    assert Path(one).parent == Path("runs")


def test_a_sweep_is_checked_whole_and_gives_each_run_a_folder():
    configs = load_configs(["system=pivot,zeroshot", "seed=range(1,3)", "run_dir=sweep"], sweep=True)
    assert len({config.run_dir for config in configs}) == 4
    assert configs[-1].run_dir == "sweep/demo-zeroshot-seed=2"
    with pytest.raises(UserError, match="decode.beam_size is 0"):
        load_configs(["decode.beam_size=1,0"], sweep=True)
