import logging
import os
import time
from functools import partial

import pytest

from data_prep.io.errors import UserError, check_choice
from data_prep.io.workers import spread, wait_without_spinning, worker_environments


def test_results_keep_their_order_and_logs_come_home(caplog):
    jobs = [partial(pow, 2, 5), os.getpid, partial(logging.warning, "from a worker")]
    power, process, _ = spread(jobs, workers=2)
    assert power == 32
    assert process != os.getpid()
    assert "from a worker" in caplog.text


def test_the_first_error_stops_the_others():
    with pytest.raises(UserError, match="colour"):
        spread([partial(time.sleep, 10**6), partial(check_choice, "colour", "sour", ["red"])], workers=2)


def test_a_killed_worker_is_reported():
    with pytest.raises(UserError, match="Lower `workers`"):
        spread([partial(os._exit, 9)] * 2, workers=2)


def test_gpus_go_round_and_cores_are_shared(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    assert worker_environments(3, ["4", "6"]) == [
        {"OMP_NUM_THREADS": "2", "CUDA_VISIBLE_DEVICES": gpu} for gpu in "464"
    ]


@pytest.mark.parametrize(
    ("chosen", "spins"), [({}, "1000"), ({"GOMP_SPINCOUNT": "7"}, "7"), ({"OMP_WAIT_POLICY": "active"}, None)]
)
def test_idle_threads_sleep_soon_unless_the_user_chose_otherwise(monkeypatch, chosen, spins):
    monkeypatch.setattr(os, "environ", dict(chosen))
    wait_without_spinning()
    assert os.environ.get("GOMP_SPINCOUNT") == spins
