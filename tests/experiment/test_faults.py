"""Runs that are killed, interrupted or out of disk space. Each is a process of its own, forked for a quick start."""

import os
import random
import signal
import subprocess
import sys
from multiprocessing import get_context

import pytest
from faulty_run import run_here

from nmt_simplify.settings.schema import STAGES

pytestmark = pytest.mark.slow

SMALL = ["data.synthetic_pairs=100", "model.width=16", "model.feed_forward=16", "engine.device=cpu"]
NEURAL = [*SMALL, "train.steps=9", "train.validate_every=3", "train.batch_tokens=200", "decode.max_length=4"]
NEURAL += ["decode.beam_size=1", "split.test=3", "~data.dev_sets.demo_dev"]
SYSTEMS = {
    "pivot": NEURAL,
    "zeroshot": ["system=zeroshot", *NEURAL],
    "lexical": [
        "system=lexical",
        "crossval.folds=0",
        "data=demo",
        "data.synthetic_pairs=100",
        "lexical=nl",
        "babelfish.grid={threshold:[30],k:[1,2],r:[1]}",
    ],
}
KILLS = {"pivot": STAGES, "zeroshot": STAGES, "lexical": ("sources", "train", "decode", "score")}


@pytest.fixture(scope="module")
def attempt():
    context = get_context("forkserver")
    modules = ["commands.running", "engines.trainer", "engines.native.learner"]
    context.set_forkserver_preload(["ctranslate2", "sklearn", *(f"nmt_simplify.{one}" for one in modules)])

    def in_a_process(system, folder, **fault):
        overrides = [*SYSTEMS[system], "score.resamples=100", f"run_dir={folder}/run", f"cache_dir={folder}/cache"]
        answers, answer = context.Pipe(duplex=False)
        process = context.Process(target=run_here, args=(answer, overrides), kwargs=fault)
        process.start()
        answer.close()
        try:
            return answers.recv()
        except EOFError:
            process.join()
            return process.exitcode, "", {}

    return in_a_process


@pytest.fixture(scope="module")
def unbroken(attempt, tmp_path_factory):
    done = {}

    def of(system):
        if system not in done:
            status, errors, seconds = attempt(system, folder := tmp_path_factory.mktemp(system))
            assert status == 0, errors
            done[system] = results(folder), seconds
        return done[system]

    return of


def results(folder):
    """Weights and outputs too: so weak a model could change without moving a score."""
    files = [folder / "run/scores.json", *folder.glob("run/outputs/*/*"), *folder.glob("run/models/*/*.*")]
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_run_killed_in_each_stage_ends_as_an_unbroken_one(system, attempt, unbroken, tmp_path):
    (expected, seconds), generator = unbroken(system), random.Random(system)
    for stage in KILLS[system]:
        status, errors, _ = attempt(system, tmp_path, kill_in=stage, after=generator.random() * seconds[stage])
        assert status == -signal.SIGALRM, errors
    assert attempt(system, tmp_path)[0] == 0
    assert results(tmp_path) == expected


def test_a_full_disk_is_named_and_harms_nothing(attempt, unbroken, tmp_path):
    for largest_file in 100, 9000, 40_000, 200_000:
        status, errors, _ = attempt("zeroshot", tmp_path, largest_file=largest_file)
        assert status == 2 and "Traceback" not in errors, errors
        assert f"The disk has no room for {tmp_path}" in errors.splitlines()[-1]
    assert attempt("zeroshot", tmp_path)[0] == 0
    assert results(tmp_path) == unbroken("zeroshot")[0]
    assert attempt("zeroshot", tmp_path, largest_file=100)[0] == 2
    assert results(tmp_path) == unbroken("zeroshot")[0]
    assert not list(tmp_path.rglob("unfinished-*"))


def test_ctrl_c_leaves_a_checkpoint_from_each_worker(tmp_path):
    endless = ["train.steps=1000000", "train.validate_every=1000000", "train.report_every=1", "workers=2"]
    command = [sys.executable, "-m", "nmt_simplify", "run", *SMALL, *endless]

    def as_from_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=as_from_a_terminal
    ) as run:
        training = (line for line in run.stderr if ": step 2/" in line)
        assert next(training) and next(training)
        os.killpg(run.pid, signal.SIGINT)
        errors = run.stderr.read()
    assert run.returncode == 130 and "Traceback" not in errors, errors
    assert len(list(tmp_path.glob("runs/.cache/train/*.partial/files/checkpoints/resume.safetensors"))) == 2
