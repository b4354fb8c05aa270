"""Hands a sweep's runs to one of Hydra's launchers, such as submitit's for Slurm."""

import logging
from collections.abc import Callable, Sequence

from hydra import compose, initialize_config_module
from hydra._internal.callbacks import Callbacks
from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.core.utils import JobStatus
from hydra.types import HydraContext
from omegaconf import DictConfig

from data_prep.errors import UserError
from data_prep.progress import log_to_standard_error
from nmt_simplify.config import Config, naming_bad_settings

log = logging.getLogger(__name__)


def split_overrides(overrides: Sequence[str]) -> tuple[list[str], list[str]]:
    """The runs' own, and the launcher's."""
    launcher = [
        one for one in overrides if one.lstrip("+").startswith(("hydra/launcher", "hydra.launcher", "hydra.sweep"))
    ]
    if launcher and not any(one.startswith("hydra/launcher=") for one in launcher):
        raise UserError(f"{launcher[0]} needs a launcher: add hydra/launcher=submitit_slurm or submitit_local.")
    return [one for one in overrides if one not in launcher], launcher


def launch(run: Callable[[Config], object], configs: Sequence[Config], overrides: Sequence[str]) -> None:
    """Returns when every run has ended. One that fails does not stop the others."""
    from submitit.core.utils import FailedJobError, UncompletedJobError

    def task(job: DictConfig) -> None:
        with log_to_standard_error():
            run(configs[job.job])

    with initialize_config_module("nmt_simplify.conf", version_base="1.3"):
        with naming_bad_settings():
            settings = compose("launch", list(overrides), return_hydra_config=True)
        HydraConfig.instance().set_config(settings)
        context = HydraContext(GlobalHydra.instance().config_loader(), Callbacks(settings))
        launcher = Plugins.instance().instantiate_launcher(context, task, settings)
        logs = settings.hydra.sweep.dir
        log.info("Launching %d run(s). Each logs to its run.log, and the launcher to %s", len(configs), logs)
        try:
            jobs = launcher.launch([[f"job={number}"] for number in range(len(configs))], initial_job_idx=0)
        except (FailedJobError, UncompletedJobError, RuntimeError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise UserError(f"The sweep did not finish ({cause}). See {logs}; the same command resumes it.") from error
    failures = [
        f"{config.run_dir}: {job._return_value}"
        for config, job in zip(configs, jobs, strict=True)
        if job.status != JobStatus.COMPLETED
    ]
    if failures:
        raise UserError("\n".join([f"{len(failures)} of {len(jobs)} runs failed.", *failures]))
