"""Moving between clues, taking things back, and small talk."""

from collections.abc import Sequence
from itertools import islice

from cluewright.agent.chat.actions.clue import status
from cluewright.agent.chat.actions.puzzle import suggest
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.memory import Intent
from cluewright.agent.chat.understanding.places import rank_of
from cluewright.engine.words import key_of
from cluewright.formats.errors import InputError

# No line is wider than a phone.
HELP = """\
Paste a clue with its length (6).
Then talk to me:
  another hint
  what's "holding" doing?
  just the last letter
  third letter is R
  is it WORD?   it's not WORD
  I give up
For a parse:
  CLUE (6) WORD - why?
  why is it WORD?
For words:
  anagrams of listen
  what fits B?S??P
  3 letter word for vehicle
  what's a charade?
In a puzzle:
  12 across   12 across is WORD
  where should I start?
Also: undo, previous clue
/commands lists the rest."""


def show_help(desk: Desk) -> str:
    return HELP


def say(desk: Desk, text: str) -> str:
    return text


def ask(desk: Desk, question: str, offered: Sequence[Intent] = ()) -> str:
    """Changes nothing, until the user says yes."""
    desk.offered = list(offered)
    return question


def keep_secret(desk: Desk) -> str:
    desk.hinting = True
    return "I won't spoil it."


def undo(desk: Desk) -> str:
    if not desk.undo():
        return "There is nothing to undo."
    return f"Undone. {status(desk)}" if desk.working else "Undone."


def next_clue(desk: Desk) -> str:
    if desk.puzzle and (desk.entry is not None or desk.working is None):
        return suggest(desk)
    had_one = desk.working is not None
    desk.take(None)
    return "Ready for the next clue." + ' "Go back" returns to this one.' * had_one


def start_afresh(desk: Desk) -> str:
    desk.take(None)
    desk.hinting = False
    return "Ready for a new clue."


def go_back(desk: Desk, words: str = "", place: str = "") -> str:
    """To the clue before this one; or the latest that has these words; or the first, the second and so on."""
    earlier = [visit for visit in desk.trail if visit != desk.visit]
    if words:
        earlier = [visit for visit in desk.trail if isinstance(visit, str) and key_of(words) in visit]
    elif (rank := rank_of(place)) > 0:
        earlier = [*islice(desk.clues, rank - 1, rank)]
    if not earlier:
        raise InputError(f"there is no {'such' if words or place else 'earlier'} clue in this chat")
    desk.take(earlier[-1])
    return f"Back to: {status(desk)}"
