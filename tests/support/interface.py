"""Lists the public interface. Run as a script in a release's checkout, it prints tests/stored/interface-N.json."""

import argparse
import inspect
import json
import sys
from dataclasses import asdict
from importlib.resources import files

import nmt_simplify
from nmt_simplify.arguments import build_parser
from nmt_simplify.config import load_configs


def flags(parser, command=()):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from flags(subparser, (*command, name))
        elif action.dest != "help":
            for name in action.option_strings or [action.dest]:
                behaviour = f"nargs={action.nargs} default={action.default} required={action.required}"
                yield " ".join([*command, name, behaviour])


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else place
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name} {position} {parameter.name}{default}"


def functions():
    objects = {name: getattr(nmt_simplify, name) for name in nmt_simplify.__all__}
    objects["load()"] = type(nmt_simplify.load("lexical-en"))
    for name, public in objects.items():
        yield name
        if inspect.isfunction(public) or name == "Results":
            yield from parameters(name, public)
        for method, function in vars(public).items() if inspect.isclass(public) else ():
            if inspect.isfunction(function) and not method.startswith("_"):
                yield from parameters(f"{name}.{method}", function)


def paths(content, prefix=""):
    """The path of every key in nested JSON. The items of a list share one path."""
    if isinstance(content, dict):
        for key, value in content.items():
            yield f"{prefix}{key}"
            yield from paths(value, f"{prefix}{key}.")
    elif isinstance(content, list):
        for item in content:
            yield from paths(item, prefix)


def options():
    for group in files("nmt_simplify.conf").iterdir():
        if group.is_dir():
            yield from (f"{group.name}={one.name[:-5]}" for one in group.iterdir() if one.name.endswith(".yaml"))


def interface():
    (config,) = load_configs(["crossval=neural"])
    (trace,) = nmt_simplify.load("lexical-en").trace(["2 tabs p.o."])
    scores = nmt_simplify.score(["Staak het."], ["Stop het."], [["Stop ermee."]], resamples=100)
    listed = {
        "flags": flags(build_parser()),
        "functions": functions(),
        "options": options(),
        # Three levels reach every key. Deeper ones repeat them for each file of a profile.
        "settings": (path for path in paths(asdict(config)) if path.count(".") < 2 or ".demo." in path),
        "trace": paths(asdict(trace)),
        "score": paths(scores),
    }
    return {kind: sorted(set(names)) for kind, names in listed.items()}


if __name__ == "__main__":
    json.dump(interface(), sys.stdout, indent=1)
    print()
