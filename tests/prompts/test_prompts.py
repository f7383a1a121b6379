import pytest

from cluewright.formats.typed import make_clue, read_clue
from cluewright.prompts import build, replies
from cluewright.tools.verifier import verify

CLUE = read_clue("Beer holding bishop is competent (4)")


@pytest.mark.parametrize("proof", build.proof_examples(), ids=lambda proof: proof.split('"')[1])
def test_each_worked_proof_is_accepted(proof):
    assert verify(proof).hints == [] and verify(proof).proved


def test_each_wordplay_example_is_well_formed():
    for example in build.wordplay_examples():
        clue = make_clue(example["definition"].replace("{", "").replace("}", ""), example["pattern"])
        written = example["definition"], example["wordplay"]
        assert clue.fits(example["answer"])
        assert replies.read_wordplay(replies.wordplay_reply(*written), clue) == written


def test_the_formaliser_prompt_has_its_five_parts():
    (message,) = build.formaliser_prompt("def proof(THE PROBLEM):\n", [], tuned=False).messages()
    rules, wordplays, signatures, proofs, problem = message.text.split("\n# ")
    assert "rules of cryptic" in rules and "def is_homophone(phrase: str" in signatures and "THE PROBLEM" in problem
    assert (wordplays.count("\nwordplay: "), proofs.count("def proof(")) == (20, 6)


def test_a_clue_is_text_to_a_template():
    assert (
        "Pay $answer {now}" in build.wordplay_prompt(make_clue("Pay $answer {now}", "4"), "ABLE", tuned=True).last_turn
    )


@pytest.mark.parametrize(
    ("reply", "answers"),
    [
        (" ABLE", ["ABLE"]),
        ("It is a container.\n\n**Answer:** Red tape (3,4).", ["REDTAPE"]),
        ("1. answer: `ABLE`\n2. answer: DEFT", ["ABLE", "DEFT"]),
        ("Final answer: **café**", ["CAFE"]),
        ("Sorry, I cannot help with that.", []),
        ("answer: 42", []),
        ("answer: DEFT\nBest answer: ABLE", ["ABLE", "DEFT"]),
        ("answer: DEFT\nNo, wait.\nanswer: ABLE", ["ABLE", "DEFT"]),
        ("answer: ABLE — B in ALE", ["ABLE"]),
        ("answer: half-time - a break", ["HALFTIME"]),
        ("answer: RED TAPE because it is bureaucracy", ["REDTAPE"]),
        ("answer: A capella. It is sung.", ["ACAPELLA"]),
        ("The answer is **ABLE**.", ["ABLE"]),
        ("The answer is hard to find, sorry.", []),
        ("answer: none", ["NONE"]),
        ("I give up.", []),
        ("<think>\nanswer: DEFT\n</think>\nanswer: ABLE", ["ABLE"]),
        ("Best answer: DEFT</think>ABLE", ["ABLE"]),
        ("<think>\nanswer: DEFT", []),
        ("", []),
    ],
)
def test_reading_answers(reply, answers):
    assert replies.read_answers(reply) == answers


@pytest.mark.parametrize(
    "reply",
    [
        "answer: ABLE\nwordplay: A(B)LE\n\nanswer: DEFT\nwordplay: none",
        "wordplay: none\nanswer: DEFT\nOr rather:\nwordplay: A(B)LE\nanswer: ABLE",
        "The wordplay is hard.\nWordplay: a container?\nSo:\nanswer: ABLE\nwordplay: A(B)LE",
        "answer: ABLE\nwordplay: A(B)LE\nThat is:\nThe answer is ALE round B",
        "answer: ABLE\nwordplay: A(B)LE\nSo:\nFinal answer: ABLE",
    ],
)
def test_each_guess_keeps_its_own_parse(reply):
    assert replies.read_guesses(reply)[0] == replies.Guess("ABLE", {"wordplay": "A(B)LE"})


@pytest.mark.parametrize(
    ("reply", "pattern", "letters"),
    [
        ("answer: EASY COME, EASY GO — a saying", "4,4,4,2", "EASYCOMEEASYGO"),
        ("answer: St. Paul.", "2,4", "STPAUL"),
        ("answer: ABLE, or DEFT", "4", "ABLE"),
        ("answer: no idea", "2,4", "NOIDEA"),
        ("answer: no idea", "4", ""),
    ],
)
def test_the_length_says_where_an_answer_ends(reply, pattern, letters):
    assert replies.read_answer(reply, make_clue("Any clue", pattern)) == letters


def test_reading_wordplay():
    marked = "Beer holding bishop is {competent}"
    assert replies.read_wordplay("**Definition:** Competent\n**Wordplay:** A(B)LE", CLUE) == (marked, "A(B)LE")
    assert replies.read_wordplay("definition: {clever}\nwordplay: A(B)LE", CLUE) is None
    assert replies.read_wordplay(f"definition: {marked}", CLUE) is None


def test_a_bare_body_gets_its_header():
    assert replies.read_proof("```python\n    assert x\n```", "def proof():\n") == "def proof():\n    assert x\n"
    assert replies.read_proof("def proof():\n    assert x", "unused") == "def proof():\n    assert x"
