"""What a trace's words mean: its nodes, the stages where an answer can be lost, and the scores."""

from typing import NamedTuple


class Loss(NamedTuple):
    meaning: str
    advice: str = ""


# In the order that an answer meets them.
LOSSES = {
    "does not fit": Loss("It has the wrong length, or disagrees with the known letters."),
    "not considered": Loss("The run was given another answer to explain.", "Fork with this one as the candidate."),
    "never sampled": Loss("The language model did not suggest it.", "Fork with more samples."),
    "not in the vocabulary": Loss(
        "The word list lacks it, and it was not built from words in the list.",
        "Fork with the word taught, to see whether adding it would be enough.",
    ),
    "cut from the shortlist": Loss(
        "It is a known word, but scored too low to be parsed.",
        "Fork with more effort; or, if its rank by definition is poor, with the definition taught.",
    ),
    "no parse": Loss(
        "It was on the shortlist, but no wordplay was found for it.",
        "Fork with the missing piece taught, or with your own proof for the verifier's hints.",
    ),
    "proof refused": Loss("The verifier refused each proof of it.", "Fork with the proof mended."),
    "outranked": Loss(
        "It was in the running, but another answer scored higher.",
        "Compare the parses, and fork with the weak link taught.",
    ),
    "first": Loss("It was the solver's answer."),
}
MEANINGS = {stage: loss.meaning for stage, loss in LOSSES.items()}

SCORES = {
    "place": "Among the final candidates",
    "confidence": "The probability that the solver gave it",
    "samples": "Times that the language model suggested it",
    "attempts": "Wordplays that were put to the verifier",
    "proofs": "Attempts that the verifier accepted",
    "words that fit": "In the vocabulary, with this length and these letters",
    "rank by definition": "Among those, by meaning and commonness alone",
    "rank by rough wordplay": "Once a quick estimate of the wordplay is added",
    "shortlist": "How many answers were parsed in full",
    "rank by parse": "Within the shortlist, by cost",
    "cost": "Of its best parse, in nats: lower is better",
    "best cost": "The lowest of any answer",
}

NODES = {
    "read": "Cleans and checks the clue.",
    "candidates": "Proposes answers. Each visit opens the next stage: say, the engine and then a language model.",
    "wordplay": "Suggests how the clue reaches the next answer that is worth a try. Each wordplay becomes an attempt.",
    "attempt": "One wordplay's way to a proof: drafts, each put to the verifier.",
    "formalise": "Writes the wordplay as a proof, or rewrites a refused one.",
    "verify": "Checks a draft, and gives hints if it refuses.",
    "review": "Waits for the round of attempts, then tries another answer or stage, or stops.",
    "vote": "Nothing was proved, so the candidates stand as they were proposed.",
    "decide": "Weighs the proofs, names the answer and explains it.",
    "listen": "Reads the message, and settles whether the rules or the model will answer.",
    "rules": "Answers without a language model.",
    "model": "Asks the language model for a reply, or for tools to run.",
    "tools": "Runs the tools that the model asked for.",
    "remember": "Saves the turn.",
}
