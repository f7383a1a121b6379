"""Settings: the preset, who fills each role, and the budgets. They never hold a key."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from cluewright.formats.errors import InputError

DEFAULT_MODEL = "google_genai:gemini-3.8-flash"
LOCAL_PROVIDER = "huggingface"

Preset = Literal["offline", "hybrid", "paper"]
RoleName = Literal["candidates", "wordplay", "formaliser", "judge"]
BaseUrl = Annotated[str, Field(pattern="^https?://[^@?]+$")]  # no password or query, since settings are stored
VariableName = Annotated[str, Field(pattern="^[A-Z_][A-Z0-9_]*$")]  # of the variable that holds a key


class SettingsError(InputError):
    """A fault that every clue would meet, such as a missing key, so it stops a batch."""


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class ModelSettings(_Strict):
    """One language model. Without `model`, it is the model of the whole run, on that model's server."""

    model: str | None = None
    adapter: str | None = None  # a PEFT adapter for a local model: a folder or a Hugging Face name
    prompt: Literal["full", "tuned"] | None = None  # "tuned" is what training uses, and the default with an adapter
    base_url: BaseUrl | None = None
    api_key_env: VariableName | None = None
    temperature: float = Field(default=1.0, ge=0)
    max_tokens: int | None = Field(default=None, ge=1)
    logprobs: bool = False  # asks an OpenAI-compatible server for them; a local model always gives them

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


class Settings(_Strict):
    """Budgets count work, not seconds, so a seeded run repeats."""

    preset: Preset = "offline"
    model: str = DEFAULT_MODEL
    base_url: BaseUrl | None = None
    api_key_env: VariableName | None = None
    candidates: ModelSettings | None = None
    wordplay: ModelSettings | None = None
    formaliser: ModelSettings | None = None
    judge: ModelSettings | None = None  # asked about doubtful synonyms, only if set

    seed: int = 0
    effort: int = Field(default=1, ge=1, le=100)  # multiplies the engine's search
    sure: float = Field(default=0.7, ge=0, le=1)  # hybrid calls no model at or above this confidence
    samples: int = Field(default=20, ge=1)  # paper: answers sampled
    redraws: int = Field(default=2, ge=0)  # paper: times that a sample of the wrong length is drawn again
    wordplays: int = Field(default=10, ge=1)  # paper: wordplays sampled for each candidate
    rewrites: int = Field(default=2, ge=0)
    wordlist: str | None = None

    max_calls: int | None = Field(default=None, ge=0)  # for each clue; the default depends on the preset
    concurrency: int = Field(default=8, ge=1)
    timeout: float = Field(default=90, gt=0)  # seconds for one request
    retries: int = Field(default=3, ge=0)
    cache: bool = True

    @field_validator("model", "candidates", "wordplay", "formaliser", "judge")
    @classmethod
    def _names_a_provider(cls, value: str | ModelSettings | None) -> str | ModelSettings | None:
        model = value.model if isinstance(value, ModelSettings) else value
        if model is not None and not all(model.partition(":")):
            raise ValueError(f"write PROVIDER:NAME, as in {DEFAULT_MODEL}")
        return value

    @property
    def calls_model(self) -> bool:
        """Whether a run may call a language model, and so may cost money and not repeat."""
        return self.preset != "offline"

    def role(self, name: RoleName | None = None) -> ModelSettings:
        """The model that fills a role, or with no role the model of the whole run."""
        chosen: ModelSettings = (name and getattr(self, name)) or ModelSettings()
        if chosen.model:
            return chosen
        shared = {key: getattr(chosen, key) or getattr(self, key) for key in ("model", "base_url", "api_key_env")}
        return chosen.model_copy(update=shared)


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
