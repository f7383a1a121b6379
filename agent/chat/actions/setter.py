"""For a setter, who brings the answer along with the clue."""

import re
from contextvars import Context
from dataclasses import replace

from cluewright.agent.chat.desk import Desk
from cluewright.agent.review_view import review_lines
from cluewright.formats.errors import InputError
from cluewright.formats.numbering import read_direction
from cluewright.graphs.check import check as check_clue


def check(desk: Desk, answer: str = "", parse: str = "", direction: str = "") -> str:
    """Tells a setter what is wrong with their clue for this answer. `parse` is the intended wordplay, such as
    "B (bishop) in ALE (beer)", and `direction` is "across" or "down"; both may be left empty."""
    answer, *stated = re.split("[=:]", answer, maxsplit=1)  # as a command has them: ANSWER = PARSE
    if not answer.strip():
        raise InputError('give the clue and its answer, as in "/faults Quiet tinsel (6) SILENT"')
    clue = desk.in_hand().clue
    clue = replace(clue, letters="", direction=read_direction(direction) or clue.direction)
    parse = parse or "".join(stated).strip()
    # In a context of its own, or LangGraph would take the clue graph for a subgraph of the chat.
    review = Context().run(check_clue, clue, answer, parse=parse or None, settings=desk.solver.team)
    if desk.is_hiding and desk.in_hand().level and not review.proved:  # the user is solving it, and this would spoil it
        review = replace(review, explanation="", assumptions=[])
    return desk.discreet("\n".join(review_lines(review.to_dict())).rstrip())
