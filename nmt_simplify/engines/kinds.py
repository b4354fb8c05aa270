"""The one table of engines. Other code asks an engine what it can do, and never which one it is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EngineKind:
    """What an engine can do. Settings are checked against this, without importing the engine."""

    implementation: str  # its subclass of `Engine`, as module:name
    pretrained: bool = False  # it starts from a published model, with that model's own tokenizer
    recurrent_models: bool = False
    bfloat16: bool = True
    torchrun: bool = False


ENGINES = {
    "native": EngineKind("nmt_simplify.engines.native.engine:NativeEngine", torchrun=True),
    "opennmt": EngineKind("nmt_simplify.engines.opennmt.engine:OpenNmtEngine", recurrent_models=True, bfloat16=False),
    "pretrained": EngineKind("nmt_simplify.engines.pretrained.engine:PretrainedEngine", pretrained=True),
}
