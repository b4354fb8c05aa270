"""The `model`, `engine`, `train` and `decode` settings."""

from dataclasses import dataclass, field

from data_prep.io.errors import UserError, check_choice, check_range
from nmt_simplify.engines.kinds import ENGINES, EngineKind

MAX_POSITIONS = 1024
NORM_EPSILON = 1e-6
DEVICES = ("auto", "cpu", "cuda")


@dataclass
class ModelSettings:
    """The `model` settings: the architecture and its sizes."""

    encoder_layers: int
    decoder_layers: int
    width: int
    feed_forward: int
    heads: int
    dropout: float
    attention_dropout: float
    tie_embeddings: bool
    kind: str = "transformer"
    word_vectors: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_choice("model.kind", self.kind, ["transformer", "lstm", "pointer"])
        check_range("model", self, "encoder_layers decoder_layers width feed_forward heads", 1)
        check_range("model", self, "dropout attention_dropout", 0, 0.9)
        if self.width % self.heads or self.width % 2:
            raise UserError(f"model.width ({self.width}) must be even, and a multiple of model.heads ({self.heads}).")
        if self.recurrent and self.encoder_layers != self.decoder_layers:
            raise UserError("An LSTM's decoder starts from its encoder's state, so model.*_layers must be equal.")
        if self.word_vectors and not self.recurrent:
            raise UserError("model.word_vectors are for model=lstm and model=pointer. Choose one, or name no file.")

    @property
    def recurrent(self) -> bool:
        return self.kind != "transformer"


@dataclass
class EngineSettings:
    """The `engine` settings: which toolkit trains, on which device and in which precision."""

    name: str
    device: str
    precision: str
    # These two change how fast an update is made, and not the update. None leaves the choice to the device.
    pass_tokens: int | None = None
    compile: bool | None = None
    # These three are for a pretrained model.
    model: str = ""
    prompt: str = ""
    languages: dict[str, str] = field(default_factory=dict)  # the model's code for a language, where it differs

    def __post_init__(self) -> None:
        check_choice("engine.name", self.name, ENGINES)
        if self.kind.pretrained and not self.model:
            raise UserError("engine.model must name a model on huggingface.co, or a folder.")
        check_range("engine", self, "pass_tokens", 1)
        check_choice("engine.device", self.device, DEVICES)
        check_choice("engine.precision", self.precision, ["auto", "float32", "bfloat16", "float16"])
        if self.precision == "bfloat16" and not self.kind.bfloat16:
            raise UserError(f"engine={self.name} has no bfloat16. Set engine.precision=auto.")

    @property
    def kind(self) -> EngineKind:
        return ENGINES[self.name]


@dataclass
class TrainSettings:
    """The `train` settings: the batches, the schedule, and how the best checkpoint is chosen."""

    steps: int
    batch_tokens: int
    accumulate: int
    max_length: int
    learning_rate: float
    warmup_steps: int
    adam_beta1: float
    adam_beta2: float
    max_grad_norm: float
    label_smoothing: float
    report_every: int
    validate_every: int
    patience: int | None
    best_by: str
    dev_beam_size: int
    keep_checkpoints: int
    average_checkpoints: int
    further_steps: int = 0
    fine_tuning_rate: float = 0.0

    def __post_init__(self) -> None:
        check_range("train", self, "batch_tokens accumulate warmup_steps report_every validate_every", 1)
        check_range("train", self, "dev_beam_size keep_checkpoints average_checkpoints", 1)
        check_range("train", self, "steps further_steps learning_rate fine_tuning_rate max_grad_norm patience", 0)
        check_range("train", self, "adam_beta1 adam_beta2 label_smoothing", 0, 0.99999)
        check_range("train", self, "max_length", 1, MAX_POSITIONS - 5)
        check_choice("train.best_by", self.best_by, ["accuracy", "perplexity", "bleu", "sari", "bleu_or_sari"])


@dataclass
class Recipe:
    """How a model is made."""

    model: ModelSettings
    train: TrainSettings
    engine: EngineSettings

    def __post_init__(self) -> None:
        if self.model.recurrent and not self.engine.kind.recurrent_models:
            raise UserError(f"This engine has only Transformers: model={self.model.kind} needs engine=opennmt.")
        if self.frozen and not self.engine.kind.pretrained:
            raise UserError("train.steps is 0; it must be 1 or more, except with engine=pretrained.")

    @property
    def frozen(self) -> bool:
        """Whether a pretrained model is used as it is. A user asks for that with train.steps=0."""
        return self.train.steps == 0


@dataclass
class DecodeSettings:
    """The `decode` settings: how the beam search runs."""

    # The defaults serve validation during training, which must not depend on the `decode` group.
    beam_size: int
    length_penalty: float = 1.0
    max_length: int = 300
    target_pieces_only: bool = False
    batch_tokens: int = 1024
    device: str = "auto"
    compute_type: str = "float32"

    def __post_init__(self) -> None:
        check_range("decode", self, "beam_size batch_tokens", 1)
        check_range("decode", self, "max_length", 2, MAX_POSITIONS - 1)
        check_choice("decode.device", self.device, DEVICES)
        check_choice("decode.compute_type", self.compute_type, ["float32", "int8", "auto"])
