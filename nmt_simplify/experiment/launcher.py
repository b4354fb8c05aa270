"""Hands a sweep's runs to one of Hydra's launchers, such as submitit's for Slurm."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from hydra import compose, initialize_config_module
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.core.utils import JobReturn
from hydra.errors import HydraException
from hydra.experimental.callback import Callback
from hydra.types import HydraContext
from omegaconf import DictConfig

from data_prep.io.errors import UserError
from data_prep.io.progress import log_to_standard_error
from nmt_simplify.settings.conversion import naming_bad_settings
from nmt_simplify.settings.schema import Config

log = logging.getLogger(__name__)


def split_overrides(overrides: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the overrides for the runs, and those for the launcher."""
    launcher = [
        one for one in overrides if one.lstrip("+").startswith(("hydra/launcher", "hydra.launcher", "hydra.sweep"))
    ]
    if launcher and not any(one.startswith("hydra/launcher=") for one in launcher):
        raise UserError(f"{launcher[0]} needs a launcher: add hydra/launcher=submitit_slurm or submitit_local.")
    return [one for one in overrides if one not in launcher], launcher


def launch(run: Callable[[Config], object], configs: Sequence[Config], overrides: Sequence[str]) -> None:
    """Launch the runs, and return when all have ended. One that fails does not stop the others."""
    from submitit.core.utils import FailedJobError, UncompletedJobError

    def task(job: DictConfig) -> str | None:
        """Returns why the run failed, if it did."""
        try:
            with log_to_standard_error():
                run(configs[job.job])
        except (UserError, OSError) as error:
            return str(error)
        return None

    with initialize_config_module("nmt_simplify.conf", version_base="1.3"):
        with naming_bad_settings(HydraException):
            settings = compose("launch", list(overrides), return_hydra_config=True)
        HydraConfig.instance().set_config(settings)
        no_callbacks: Any = Callback()  # it has the hooks that a launcher calls, and they do nothing
        context = HydraContext(GlobalHydra.instance().config_loader(), no_callbacks)
        launcher = Plugins.instance().instantiate_launcher(context, task, settings)
        logs = settings.hydra.sweep.dir
        log.info("Launching %d run(s). Each logs to its run.log, and the launcher to %s", len(configs), logs)
        try:
            jobs = launcher.launch([[f"job={number}"] for number in range(len(configs))], initial_job_idx=0)
        except (FailedJobError, UncompletedJobError, RuntimeError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise UserError(f"The sweep did not finish ({cause}). See {logs}; the same command resumes it.") from error
    failures = [f"{config.run_dir}: {why}" for config, job in zip(configs, jobs, strict=True) if (why := _failure(job))]
    if failures:
        raise UserError("\n".join([f"{len(failures)} of {len(jobs)} runs failed.", *failures]))


def _failure(job: JobReturn) -> str | None:
    try:
        cause: str | None = job.return_value
    except Exception as error:  # Hydra raises again whatever the job raised
        return repr(error)
    return cause
