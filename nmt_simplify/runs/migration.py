"""Reads what earlier formats stored as if this release had written it. The files on disk stay as they are."""

from typing import Any

from nmt_simplify.resources import BUNDLED_MODELS


def upgrade_settings(stored: dict[str, Any]) -> dict[str, Any]:
    """Fill in the settings that came after a run was made, with the values that leave such a run as it was."""
    return {"steps": {}} | stored


def upgrade_system(stored: dict[str, Any]) -> dict[str, Any]:
    """Return the content of a system.json of any format as a list of steps."""
    if stored["format_version"] > 1:
        return stored
    if "lexical" in stored:
        language = stored["lexical"]["lang"]
        steps = [{"kind": "lexical", "name": "lexical", "language": language, "model": stored["lexical"]}]
    else:
        language, steps = stored["hops"][0]["direction"]["source_language"], _format_1_neural_steps(stored)
    # Format 1 has no checksums, so its files are taken as they are.
    return {"language": language, "steps": steps, "guard": stored["guard"], "checksums": {}}


def _format_1_neural_steps(stored: dict[str, Any]) -> list[dict[str, Any]]:
    hops = stored["hops"]
    within_language = (
        hop for hop in hops if hop["direction"]["source_language"] == hop["direction"]["target_language"]
    )
    steered = next(within_language, hops[-1])
    steps = [
        {
            "kind": "seq2seq",
            "name": hop["direction"]["target"],
            "language": hop["direction"]["target_language"],
            "model": hop["model"],
            "direction": hop["direction"],
            "text": stored["text"],
            "decode": stored["decode"],
            "controls": stored["controls"] if hop is steered else {},
        }
        for hop in hops
    ]
    if then := stored["then"]:
        steps.append(
            {"kind": "bundled_lexical", "name": "lexical", "language": BUNDLED_MODELS.get(then), "model": then}
        )
    return steps
