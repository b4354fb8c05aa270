"""Answers each line of JSON on standard input with one on standard output, until the input ends."""

import json
import os
import sys
from itertools import count
from typing import Any


def serve() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # libraries print, and so may the data loader's processes

    import torch
    from onmt.utils.logging import logger

    from .training import Training
    from .translation import Translation

    classes = {"Training": Training, "Translation": Translation}
    instances: dict[int, Any] = {}
    handles = count()
    print(json.dumps({"result": torch.cuda.is_available()}), file=replies, flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        for handle in request["released"]:
            del instances[handle]
            torch.cuda.empty_cache()
        reply: dict[str, Any]
        try:
            if "new" in request:
                reply = {"result": next(handles)}
                instances[reply["result"]] = classes[request["new"]](*request["arguments"])
            else:
                reply = {"result": getattr(instances[request["handle"]], request["method"])(*request["arguments"])}
        except Exception as error:
            logger.exception("The request failed.")
            reply = {"error": f"{type(error).__name__}: {error}".partition("\n")[0]}
        print(json.dumps(reply), file=replies, flush=True)
