"""A few steps of real LoRA training for each role, and the paper preset on the adapters.

The base is a tiny random model, or the one that CLUEWRIGHT_TEST_BASE names.
"""

import json
import math
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from sample_clue import CLUE, PROOF

from cluewright.agent.cli import main
from cluewright.formats.rows import read_rows
from cluewright.formats.typed import read_clue
from cluewright.graphs.run import run_clue
from cluewright.models import huggingface
from cluewright.models.backends import backend_for
from cluewright.models.ledger import Ledger
from cluewright.models.llm_roles import ModelFormaliser
from cluewright.models.lora.examples import Lesson, example_of, problem_of
from cluewright.models.settings import ModelSettings, Settings, SettingsError
from cluewright.prompts.build import candidates_prompt

ROLES = ("candidates", "wordplay", "formaliser")
OURS = {"clue": CLUE[:-4], "enumeration": "4", "answer": "ABLE", "direction": "down"}
EXPLAINED = OURS | {"definition": ["competent"], "wordplay": "A(B)LE", "proof": PROOF}
CRYPTONITE = {"clue": CLUE, "enumeration": "(4)", "answer": "able", "orientation": "down"}
WORDPLAY = {
    "clue": "Beer holding bishop is {competent}",
    "pattern": "4",
    "ad": "D",
    "answer": "ABLE",
    "wordplay": "A(B)LE",
}


def write(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    pytest.importorskip("peft", reason="needs the local extra")
    if name := os.environ.get("CLUEWRIGHT_TEST_BASE"):
        return name
    import transformers
    from tokenizers import ByteLevelBPETokenizer

    folder, pieces = tmp_path_factory.mktemp("base"), ByteLevelBPETokenizer()
    pieces.train_from_iterator([PROOF], min_frequency=1, special_tokens=["<end>"], show_progress=False)
    pieces.save(str(folder / "tokenizer.json"))
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"), eos_token="<end>")
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.set_seed(0)
    config = transformers.LlamaConfig(vocab_size=len(tokenizer), eos_token_id=0, bos_token_id=0, **sizes)
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    return str(folder)


def train(role, base, folder, *more):
    data = write(folder.parent / "rows.jsonl", EXPLAINED, EXPLAINED)
    settings = ["--steps", "3", "--batch", "1", "--learning-rate", "3e-3", "--save-steps", "2"]
    return main(["train", role, str(data), "--base", base, "--output", str(folder), *settings, *more])


@pytest.fixture(scope="module")
def adapters(base, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapters")
    assert [train(role, base, folder / role) for role in ROLES] == [0, 0, 0]
    return folder


def sample(base, adapter, count=2, clue=CLUE, **options):
    model = ModelSettings(
        model=f"huggingface:{base}", adapter=adapter and str(adapter), prompt="tuned", max_tokens=4, **options
    )
    backend = backend_for(model, Settings(cache=False))
    return backend.sample(candidates_prompt(read_clue(clue), tuned=True), count, Ledger("test", count))


def test_each_data_set_gives_the_same_example(tmp_path):
    def examples(role, *rows):
        return {example_of(role, row) for each in rows for row in read_rows(write(tmp_path / "rows.jsonl", each))}

    prompt = candidates_prompt(read_clue(CLUE, direction="down"), tuned=True).last_turn
    assert examples("candidates", OURS, CRYPTONITE, WORDPLAY) == {Lesson(prompt, " ABLE")}
    (wordplay,) = examples("wordplay", EXPLAINED, WORDPLAY)
    assert wordplay.reply == "definition: Beer holding bishop is {competent}\nwordplay: A(B)LE"
    assert examples("wordplay", OURS) == examples("formaliser", OURS | {"proof": PROOF.replace("ALE", "GIN")}) == {None}


def test_the_formaliser_learns_from_what_solve_prints(tmp_path, capsys):
    main(["solve", CLUE, "--json"])
    result = json.loads(capsys.readouterr().out)
    (row,) = read_rows(write(tmp_path / "run.jsonl", result))
    example = example_of("formaliser", row)
    assert (example.prompt + example.reply).strip() == result["proof"].strip()
    assert example.reply.startswith("    assert")


def test_the_loss_falls_on_the_reply_alone(base):
    from cluewright.models.lora.train import IGNORED, collate

    _, tokenizer = huggingface.load_base(base)
    batch = collate(tokenizer, [Lesson("Beer holding bishop:", " ABLE"), Lesson("is:", " ALE and B")])
    learned = [tokenizer.decode(labels[labels != IGNORED]) for labels in batch["labels"]]
    assert learned == [" ABLE" + tokenizer.eos_token, " ALE and B" + tokenizer.eos_token]
    last_columns = batch["input_ids"][:, -batch["logits_to_keep"] :]
    assert ((batch["labels"] == last_columns) | (batch["labels"] == IGNORED)).all()


def test_a_run_that_was_cut_short_resumes_to_the_same_weights(base, adapters, tmp_path, capsys):
    cut = tmp_path / "cut"
    shutil.copytree(adapters / "candidates", cut)
    (cut / "adapter_model.safetensors").unlink()
    (cut / "checkpoint-3" / "trainer_state.json").unlink()
    assert train("candidates", base, cut) == 0
    assert "step 1 of" not in capsys.readouterr().err
    weights = "adapter_model.safetensors"
    assert (cut / weights).read_bytes() == (adapters / "candidates" / weights).read_bytes()


def test_another_runs_folder_is_not_overwritten(base, adapters, capsys):
    assert train("wordplay", base, adapters / "candidates") == 2
    assert "choose a new --output" in capsys.readouterr().err


def test_adapters_are_switched_on_one_base_model(base, adapters):
    from cluewright.models.local import shared_model

    choices = [None, *(adapters / role for role in ROLES)]
    logprobs = [sample(base, adapter, 1, temperature=0)[0].logprob for adapter in choices * 2]
    assert logprobs[:4] == logprobs[4:] and len(set(logprobs)) == 4
    assert shared_model.cache_info().misses == 1


def test_samples_are_seeded_distinct_and_scored(base):
    first, again = sample(base, None, 8), sample(base, None, 8)
    assert [reply.text for reply in first] == [reply.text for reply in again]
    assert len({reply.text for reply in first}) > 1
    assert all(-math.inf < reply.logprob < 0 < reply.output_tokens <= 4 for reply in first)


def test_requests_from_several_threads_each_get_their_own_reply(base):
    clues = [f"Beer {'and beer ' * extra}(4)" for extra in range(6)]
    with ThreadPoolExecutor(6) as threads:
        lengths = [
            replies[0].input_tokens for replies in threads.map(lambda clue: sample(base, None, clue=clue), clues)
        ]
    assert lengths == sorted(set(lengths))


def test_the_paper_preset_runs_on_the_adapters(base, adapters):
    roles = {role: ModelSettings(adapter=str(adapters / role), max_tokens=6) for role in ROLES}
    settings = Settings(preset="paper", model=f"huggingface:{base}", samples=2, wordplays=2, redraws=0, **roles)
    clue = read_clue(CLUE)
    assert [call["role"] for call in run_clue(clue, settings)["calls"]][:2] == ["candidates"] * 2
    assert [call["role"] for call in run_clue(clue, settings, given="ABLE")["calls"]][:2] == ["wordplay"] * 2

    ledger, formaliser = Ledger("test", 1), ModelFormaliser(backend_for(settings.role("formaliser"), settings))
    formaliser.formalise(clue, {"answer": "ABLE", "definition": clue.text, "wordplay": "A(B)LE"}, [], ledger)
    assert ledger.calls[0]["prompt"].startswith('def proof(answer="ABLE"') and ledger.calls[0]["output_tokens"]


def grpo(adapters, output, *more):
    other = {
        "clue": "Sway stone",
        "enumeration": "4",
        "answer": "ROCK",
        "definition": ["Sway"],
        "wordplay": "Two senses",
    }
    data, held_out = (
        write(adapters / "both.jsonl", OURS | {"proof": PROOF}, other),
        write(adapters / "one.jsonl", other),
    )
    sizes = ["--steps", "3", "--clues", "1", "--group", "2", "--max-tokens", "6", "--learning-rate", "1e-3", "--json"]
    folders = ["--adapter", str(adapters / "formaliser"), "--output", str(output), "--held-out", str(held_out)]
    return main(["train", "grpo", str(data), *folders, *sizes, *more])


def test_grpo_moves_a_copy_of_the_adapter_by_the_reward(base, adapters, tmp_path, monkeypatch, capsys):
    pytest.importorskip("trl", reason="needs the grpo extra")
    from cluewright.models.lora import grpo as module

    # Three steps of training earn no real reward, and equal rewards teach nothing.
    real, weights = module.reward, "adapter_model.safetensors"
    monkeypatch.setattr(module, "reward", lambda batch: [score + row / 10 for row, score in enumerate(real(batch))])
    before = (adapters / "formaliser" / weights).read_bytes()
    assert grpo(adapters, tmp_path / "better") == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["steps"], report["clues"], report["held_out"]) == (3, 1, 1)
    assert report["reward_before"] == report["reward_after"] == 0
    assert (adapters / "formaliser" / weights).read_bytes() == before
    tuned, better = (sample(base, each, 1, temperature=0)[0] for each in (adapters / "formaliser", tmp_path / "better"))
    assert tuned.logprob != better.logprob


def test_grpo_rewards_the_body_of_a_proof(tmp_path):
    pytest.importorskip("trl", reason="needs the grpo extra")
    from cluewright.models.lora.grpo import rewards

    (row,) = read_rows(write(tmp_path / "rows.jsonl", EXPLAINED))
    body = PROOF.partition("\n")[2]
    whole, flawed, nothing = rewards([problem_of(row)] * 3, [body, body.replace("ALE", "GIN"), "Pass."])
    assert 1 == whole > flawed >= nothing == 0


def test_a_four_bit_base_trains_and_samples(base, tmp_path):
    pytest.importorskip("bitsandbytes", reason="needs the four-bit extra")
    assert train("candidates", base, tmp_path / "adapter", "--four-bit", "--steps", "1") == 0
    small, whole = (sample(base, tmp_path / "adapter", 1, temperature=0, four_bit=each)[0] for each in (True, False))
    assert -math.inf < small.logprob != whole.logprob


def test_a_gated_model_names_the_licence_and_the_token(base, monkeypatch):
    def refuse(name):
        raise OSError("You are trying to access a gated repo.\nMake sure to have access to it.")

    monkeypatch.setattr("transformers.AutoTokenizer.from_pretrained", refuse)
    with pytest.raises(SettingsError, match="accept its licence .* HF_TOKEN"):
        huggingface.load_base("google/gemma-2-9b")


def test_a_missing_extra_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr(huggingface, "find_spec", lambda name: None)
    assert main(["solve", CLUE, "--model", "huggingface:any"]) == 2
    assert capsys.readouterr().err == 'error: local models need an extra: pip install "cluewright[local]"\n'
