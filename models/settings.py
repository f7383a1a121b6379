"""Settings: the preset, who fills each role, and the budgets. They never hold a key."""

import json
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, ValidationError, field_validator

from cluewright.formats.errors import InputError

DEFAULT_MODEL = "google_genai:gemini-3.8-flash"
GEMINI = "google_genai"
LOCAL_PROVIDER = "huggingface"
STEADY_TEMPERATURE = 0.5  # the paper's, for wordplay and for a formaliser that is not Gemini

Preset = Literal["offline", "hybrid", "paper"]
RoleName = Literal["candidates", "wordplay", "formaliser", "judge"]
BaseUrl = Annotated[str, Field(pattern="^https?://[^@?]+$")]  # no password or query, since settings are stored
VariableName = Annotated[str, Field(pattern="^[A-Z_][A-Z0-9_]*$")]  # of the variable that holds a key


_NOT_AN_OPTION = re.compile(
    r'"([^"]*(?:api.?key|secret|password|auth|credential|header|token|base_url|api_base|client_options))s?":', re.I
)


def _holds_no_key(options: dict[str, JsonValue]) -> dict[str, JsonValue]:
    for found in _NOT_AN_OPTION.finditer(json.dumps(options)):
        if not found[0].endswith('tokens":'):
            raise ValueError(f"{found[1]} cannot be an option, since settings are stored: use api_key_env or base_url")
    return options


Options = Annotated[dict[str, JsonValue], AfterValidator(_holds_no_key)]
Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]  # for a million tokens


class SettingsError(InputError):
    """A fault that every clue would meet, such as a missing key, so it stops a batch."""


class _Shared(BaseModel):
    """What can be set for the model of the whole run, or for one role."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    base_url: BaseUrl | None = None
    api_key_env: VariableName | None = None
    max_tokens: int | None = Field(default=None, ge=1)
    options: Options | None = None  # for the provider's client, such as thinking_level
    four_bit: bool | None = None  # loads a local model so
    reliability: float | None = Field(default=None, ge=0, le=1)  # hybrid: how often its guess is right
    input_price: Price | None = None
    output_price: Price | None = None

    def __hash__(self) -> int:
        return hash(self.model_dump_json())  # `options` is a dict


class ModelSettings(_Shared):
    """One language model. Without `model`, it is the model of the whole run, on that model's server."""

    model: str | None = None
    adapter: str | None = None  # a PEFT adapter for a local model: a folder or a Hugging Face name
    prompt: Literal["full", "tuned"] | None = None  # "tuned" is what training uses, and the default with an adapter
    temperature: float | None = Field(default=None, ge=0)  # by default, the role's
    logprobs: bool = False  # asks an OpenAI-compatible server for them; a local model always gives them

    def identity(self) -> dict[str, Any]:
        """What its cached replies are found by. A new setting joins `optional`, or it would void them all."""
        always = {"model", "adapter", "prompt", "base_url", "api_key_env", "max_tokens", "logprobs"}
        optional = {name: value for name in ("options", "four_bit") if (value := getattr(self, name))}
        return self.model_dump(include=always) | {"temperature": self.sampling_temperature} | optional

    def cost_of(self, input_tokens: int, output_tokens: int) -> float | None:
        if self.input_price is None and self.output_price is None:
            return None
        return (input_tokens * (self.input_price or 0) + output_tokens * (self.output_price or 0)) / 1e6

    @property
    def sampling_temperature(self) -> float:
        return 1.0 if self.temperature is None else self.temperature

    @property
    def is_gemini(self) -> bool:
        return self.provider == GEMINI and "gemini" in self.name

    @property
    def provider(self) -> str:
        return (self.model or DEFAULT_MODEL).partition(":")[0]

    @property
    def name(self) -> str:
        return (self.model or DEFAULT_MODEL).partition(":")[2]

    @property
    def is_local(self) -> bool:
        return self.provider == LOCAL_PROVIDER

    @property
    def is_tuned(self) -> bool:
        return self.prompt == "tuned" if self.prompt else self.adapter is not None


class Settings(_Shared):
    """Budgets count work, not seconds, so a seeded run repeats."""

    # These change no result, so they may change when a run resumes.
    NO_EFFECT: ClassVar = ("concurrency", "timeout", "retries", "cache", "token_budget", "input_price", "output_price")

    preset: Preset = "offline"
    model: str = DEFAULT_MODEL
    candidates: ModelSettings | None = None
    wordplay: ModelSettings | None = None
    formaliser: ModelSettings | None = None
    judge: ModelSettings | Literal[False] | None = None  # by default, none; or for paper, the formaliser's model

    seed: int = 0
    effort: int = Field(default=1, ge=1, le=100)  # multiplies the engine's search
    sure: float = Field(default=0.7, ge=0, le=1)  # hybrid calls no model at or above this confidence
    samples: int = Field(default=20, ge=1)  # paper: answers sampled
    redraws: int = Field(default=2, ge=0)  # paper: times that a sample of the wrong length is drawn again
    wordplays: int = Field(default=10, ge=1)  # paper: wordplays sampled for each candidate
    rewrites: int = Field(default=2, ge=0)
    proof_calls: int = Field(default=1, ge=0)  # hybrid: calls for a proof of a parse that does not check as written
    wordlist: str | None = None

    max_calls: int | None = Field(default=None, ge=0)  # for each clue; the default depends on the preset
    token_budget: int | None = Field(default=None, ge=0)  # for the whole run, in and out together
    concurrency: int = Field(default=8, ge=1)
    timeout: float = Field(default=90, gt=0)  # seconds for one request
    retries: int = Field(default=3, ge=0)
    cache: bool = True

    @field_validator("model", "candidates", "wordplay", "formaliser", "judge")
    @classmethod
    def _names_a_provider(cls, value: Any) -> Any:
        model = value.model if isinstance(value, ModelSettings) else value
        if isinstance(model, str) and not all(model.partition(":")):
            raise ValueError(f"write PROVIDER:NAME, as in {DEFAULT_MODEL}")
        return value

    @property
    def calls_model(self) -> bool:
        """Whether a run may call a language model, and so may cost money and not repeat."""
        return self.preset != "offline"

    def role(self, name: RoleName | None = None) -> ModelSettings:
        """The model that fills a role, or with no role the model of the whole run."""
        chosen: ModelSettings = (name and getattr(self, name)) or ModelSettings()
        if not chosen.model:
            unset = [key for key in ("model", *_Shared.model_fields) if getattr(chosen, key) is None]
            chosen = chosen.model_copy(update={key: getattr(self, key) for key in unset})
        # Current Gemini models take no temperature.
        if chosen.temperature is None and name in ("wordplay", "formaliser") and not chosen.is_gemini:
            chosen = chosen.model_copy(update={"temperature": STEADY_TEMPERATURE})
        return chosen


def load_settings(
    preset: str | None = None, model: str | None = None, config: str | Path | None = None, **options: Any
) -> Settings:
    """Settings from a TOML file, overridden by each argument that is not None."""
    values = _read_config(Path(config)) if config else {}
    if model and not preset:
        values.setdefault("preset", "hybrid")
    given = {"preset": preset, "model": model, **options}
    values |= {
        key: str(value) if isinstance(value, Path) else value for key, value in given.items() if value is not None
    }
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = "no such setting" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        raise SettingsError(f"bad setting {'.'.join(map(str, fault['loc']))}: {cause}") from None


def _read_config(path: Path) -> dict[str, Any]:
    """The file's values, with paths that exist beside it made absolute."""
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise SettingsError(f"{path} is not TOML: {error}") from None
    for table in (values, *(value for value in values.values() if isinstance(value, dict))):
        for key in ("adapter", "wordlist"):
            if isinstance(table.get(key), str) and (beside := path.parent / Path(table[key]).expanduser()).exists():
                table[key] = str(beside.resolve())
    return values
