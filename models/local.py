"""A local transformers model as a back end. Each base model is loaded once, and switches between its adapters."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import torch
from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool
from langchain_huggingface import HuggingFacePipeline
from peft import PeftModel
from transformers import LogitsProcessor, LogitsProcessorList, pipeline

from cluewright.models.backend import CUT_OFF, EMPTY, Backend, Reply
from cluewright.models.huggingface import first_line, load_base
from cluewright.models.settings import ModelSettings, Settings, SettingsError
from cluewright.prompts.build import Prompt

LARGEST_BATCH = 32
BATCH_TOKENS = 16_384  # prompts and replies together, which bounds a batch's memory
TUNED_TOKENS = {"candidates": 24, "wordplay": 160, "formaliser": 400}
FULL_TOKENS = 600


@dataclass(frozen=True)
class Sampling:
    """What the requests in one batch must share."""

    adapter: str | None
    temperature: float
    max_tokens: int


@dataclass(eq=False)
class Generation:
    text: str
    tokens: int
    seed: int
    sampling: Sampling
    reply: Future[Reply] = field(default_factory=Future)


class Sampler(LogitsProcessor):
    """Picks each row's next token with that row's own seed, and sums the log-probabilities, which a pipeline drops."""

    def __init__(self, seeds: list[int], temperature: float, endings: list[int], device: Any) -> None:
        self._generators = [torch.Generator(device).manual_seed(seed) for seed in seeds]
        self._temperature = temperature
        self._endings = endings
        self.logprobs = [0.0] * len(seeds)
        self.lengths = [0] * len(seeds)
        self.ended = [False] * len(seeds)

    def __call__(self, input_ids: Any, scores: Any) -> Any:
        logprobs = scores.log_softmax(-1)
        if self._temperature:
            totals = (scores / self._temperature).softmax(-1).cumsum(-1)
            draws = torch.stack([torch.rand(1, generator=each, device=scores.device) for each in self._generators])
            chosen = torch.searchsorted(totals, draws * totals[:, -1:])
        else:
            chosen = scores.argmax(-1, keepdim=True)
        steps = zip(chosen.flatten().tolist(), logprobs.gather(1, chosen).flatten().tolist(), strict=True)
        for row, (token, logprob) in enumerate(steps):
            if not self.ended[row]:
                self.logprobs[row] += logprob
                self.lengths[row] += 1
                self.ended[row] = token in self._endings
        return torch.full_like(scores, -torch.inf).scatter(1, chosen, 0.0)


class SharedModel:
    """One base model. Requests that arrive while it is busy, from any attempt or clue, go out as one batch."""

    def __init__(self, name: str, four_bit: bool) -> None:
        base, self.tokenizer = load_base(name, four_bit, device_map="auto" if torch.cuda.is_available() else None)
        self.context = getattr(base.config.get_text_config(), "max_position_embeddings", BATCH_TOKENS)
        endings = base.generation_config.eos_token_id or []
        self._endings = [self.tokenizer.eos_token_id, *(endings if isinstance(endings, list) else [endings])]
        # PEFT adds its layers to the base model in place, so this one pipeline serves every adapter.
        self._pipeline = pipeline("text-generation", model=base, tokenizer=self.tokenizer)
        self._peft: Any = None
        self._adapters: dict[str, str] = {}
        self._waiting: deque[Generation] = deque()
        self._lock = threading.Lock()

    def add_adapter(self, path: str) -> None:
        with self._lock:
            if path in self._adapters:
                return
            name = f"adapter{len(self._adapters)}"
            try:
                if self._peft is None:
                    self._peft = PeftModel.from_pretrained(self._pipeline.model, path, adapter_name=name)
                else:
                    self._peft.load_adapter(path, adapter_name=name)
            except (OSError, ValueError, RuntimeError) as error:
                raise SettingsError(f"cannot load the adapter {path}: {first_line(error)}") from None
            self._adapters[path] = name

    def answer(self, requests: list[Generation]) -> None:
        self._waiting.extend(requests)
        for request in requests:
            while not request.reply.done():
                with self._lock:
                    if not request.reply.done():
                        self._run(self._next_batch())

    def _next_batch(self) -> list[Generation]:
        batch: list[Generation] = []
        sampling, longest = self._waiting[0].sampling, 0
        for request in self._waiting.copy():
            size = max(longest, request.tokens + sampling.max_tokens)
            if request.sampling == sampling and (not batch or (len(batch) + 1) * size <= BATCH_TOKENS):
                batch.append(request)
                longest = size
            if len(batch) == LARGEST_BATCH:
                break
        for request in batch:
            self._waiting.remove(request)
        return batch

    def _run(self, batch: list[Generation]) -> None:
        try:
            for request, reply in zip(batch, self._generate(batch), strict=True):
                request.reply.set_result(reply)
        except BaseException as error:  # every thread that waits on the batch must hear of it
            for request in batch:
                request.reply.set_exception(error)

    def _generate(self, batch: list[Generation]) -> list[Reply]:
        sampling = batch[0].sampling
        sampler = Sampler([each.seed for each in batch], sampling.temperature, self._endings, self._pipeline.device)
        options = {
            "batch_size": len(batch),
            "max_new_tokens": sampling.max_tokens,
            "do_sample": False,
            "logits_processor": LogitsProcessorList([sampler]),
            "eos_token_id": self._endings,
            "return_full_text": False,
            "clean_up_tokenization_spaces": False,
        }
        llm = HuggingFacePipeline(pipeline=self._pipeline, batch_size=len(batch))
        try:
            with self._using(sampling.adapter):
                result = llm.generate([each.text for each in batch], pipeline_kwargs=options)
        except torch.OutOfMemoryError:
            raise SettingsError("the GPU ran out of memory: lower concurrency, samples or max_tokens") from None
        texts = [generations[0].text for generations in result.generations]
        replies = []
        for row, (job, text) in enumerate(zip(batch, texts, strict=True)):
            failure = CUT_OFF if not sampler.ended[row] else None if text.strip() else EMPTY
            length = sampler.lengths[row]
            replies.append(Reply(AIMessage(text), sampler.logprobs[row] / length, failure, job.tokens, length))
        return replies

    def _using(self, adapter: str | None) -> AbstractContextManager[None]:
        if adapter:
            self._peft.set_adapter(self._adapters[adapter], inference_mode=True)
        return self._peft.disable_adapter() if self._peft and not adapter else nullcontext()


@cache
def shared_model(name: str, four_bit: bool) -> SharedModel:
    return SharedModel(name, four_bit)


class LocalBackend(Backend):
    def __init__(self, model: ModelSettings, settings: Settings) -> None:
        super().__init__(model, settings)
        self._shared = shared_model(model.name, bool(model.four_bit))
        self._tokenizer = deepcopy(self._shared.tokenizer)  # the pipeline changes its own's padding as it runs
        weights = Path(model.adapter).glob("adapter_model.*") if model.adapter else ()
        self._version = [path.stat().st_mtime_ns for path in weights]
        if model.adapter:
            self._shared.add_adapter(model.adapter)

    def source(self) -> object:
        return self._version

    def generate(self, prompt: Prompt, keys: list[str], tools: Sequence[BaseTool]) -> Iterator[tuple[str, Reply]]:
        text = self._render(prompt)
        tokens = len(self._tokenizer(text).input_ids)
        most = self.model.max_tokens or (TUNED_TOKENS[prompt.role] if prompt.tuned else FULL_TOKENS)
        if tokens + most > self._shared.context:
            yield from ((key, Reply(failure="the prompt is too long for the model")) for key in keys)
            return
        sampling = Sampling(self.model.adapter, self.model.sampling_temperature, most)
        requests = [Generation(text, tokens, int(key[:15], 16), sampling) for key in keys]
        self.meter.check()
        self._shared.answer(requests)
        self.meter.add(sum(tokens + request.reply.result().output_tokens for request in requests))
        yield from ((key, request.reply.result()) for key, request in zip(keys, requests, strict=True))

    def tokens_in(self, message: AIMessage) -> int:
        return len(self._tokenizer(str(message.text), add_special_tokens=False).input_ids) + 1

    def _render(self, prompt: Prompt) -> str:
        tokenizer, messages = self._tokenizer, prompt.messages()
        if prompt.tuned:
            return prompt.last_turn
        if not tokenizer.chat_template:
            return "".join(f"{message.text}\n\n" for message in messages)
        turns = [{"role": "assistant" if each.type == "ai" else "user", "content": str(each.text)} for each in messages]
        text: str = tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)
        starts = tokenizer("").input_ids
        return text.removeprefix(tokenizer.decode(starts))  # the pipeline adds the start token again
