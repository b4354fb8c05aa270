"""A run's system.json: the chain's steps, its guard, and a checksum of each file that the steps load."""

from dataclasses import asdict
from pathlib import Path

from data_prep.io.checksums import sha256
from data_prep.io.errors import UserError, naming
from nmt_simplify.checks.settings import GuardSettings
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.runs.migration import upgrade_system
from nmt_simplify.steps.kinds import step_from_record, step_record
from nmt_simplify.systems.chain import ChainSpec


def write_system(folder: RunFolder, system: ChainSpec) -> None:
    """Store the description of a system whose files are already in the folder."""
    content = {
        "language": system.language,
        "steps": list(map(step_record, system.steps)),
        "guard": asdict(system.guard),
        "checksums": {name: sha256(path) for name, path in _loaded_files(folder, system).items()},
    }
    folder.write(folder.system, content)


def read_system(folder: RunFolder) -> ChainSpec:
    """Return the description of a run's system, and refuse one whose files have changed since it was stored."""
    stored = folder.read(folder.system)
    with folder.undamaged():
        stored = upgrade_system(stored)
        with naming(str(folder.system)):
            steps, guard = list(map(step_from_record, stored["steps"])), GuardSettings(**stored["guard"])
            if not steps:
                raise UserError("It lists no steps. Copy the whole run folder again.")
        system = ChainSpec(stored["language"], steps, guard)
        # Only files that the steps name are opened, as the list of checksums may be someone else's.
        files = _loaded_files(folder, system)
        for name, checksum in stored["checksums"].items():
            if name not in files or sha256(files[name]) != checksum:
                fault = "differs from the file that the run stored" if name in files else "is missing"
                raise UserError(
                    f"Cannot load the model: {folder.path / name} {fault}. Copy the whole run folder again."
                )
    return system


def _loaded_files(folder: RunFolder, system: ChainSpec) -> dict[str, Path]:
    """By their paths within the run. Hidden files are left out, as file managers add their own."""
    inside = (path for path in system.files(folder) if path.is_relative_to(folder.path))
    files = (file for path in inside for file in (sorted(path.rglob("*")) if path.is_dir() else [path]))
    return {
        file.relative_to(folder.path).as_posix(): file
        for file in files
        if file.is_file() and not file.name.startswith(".")
    }
