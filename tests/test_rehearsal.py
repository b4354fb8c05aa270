import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_a_thousandth_of_the_rehearsal(tmp_path):
    command = [sys.executable, "-m", "experiments.rehearsal", "--scale=0.001", f"--folder={tmp_path}/work"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = {cells[1]: cells[2:-1] for line in done.stdout.splitlines() if len(cells := line.split("|")) == 6}
    for stage in "clean", "select", "split", "subword", "train":
        minutes, memory, disk = map(float, rows[f" `{stage}` "])
        assert memory > 0
    assert "OpenSubtitles (37,2" in done.stdout
    assert not list((tmp_path / "work").iterdir())
