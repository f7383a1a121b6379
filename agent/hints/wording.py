"""What hints say about each device and indicator. Two wordings share no word, in case one holds the answer."""

from cluewright.agent.hints.spoilers import Wordings
from cluewright.engine import derivation as tree
from cluewright.engine.devices.roles import Role

DEVICES: dict[type[tree.Operation], Wordings] = {
    tree.Charade: ("It's a charade: pieces are joined one after another.", "Build from smaller chunks, end to end."),
    tree.Container: ("There's a container: one piece goes inside another.", "Wrap something up."),
    tree.Anagram: ("There's an anagram: letters get rearranged.", "Do some shuffling."),
    tree.Hidden: ("It's a hidden word, written out in the clue itself.", "Look hard at what lurks before you."),
    tree.Selection: ("Single letters are picked out of the clue's words.", "Pluck a few characters."),
    tree.Trim: ("There's a deletion: a word is cut short.", "Trim something."),
    tree.Deletion: ("There's a deletion: one piece is taken out of another.", "Subtract something."),
    tree.Substitution: ("There's a substitution: one piece replaces another.", "Swap something."),
    tree.Reversal: ("There's a reversal: something is read backwards.", "Flip it round."),
    tree.Movement: ("Letters move to a new place in a word.", "Shift something along."),
    tree.Homophone: ("There's a homophone: it sounds like something else.", "Use your ears."),
    tree.Spoonerism: ("It's a spoonerism: two words swap their opening sounds.", "Get your tongue in twists."),
}

# Each completes '"shattered" signals …' and '"shattered": …'.
SIGNALS: dict[Role, tuple[str, str]] = {
    Role.ANAGRAM: ("an anagram", "shuffle"),
    Role.REVERSE: ("a reversal", "flip"),
    Role.GOES_INSIDE: ("one piece going inside another", "insert"),
    Role.GOES_OUTSIDE: ("one piece going around another", "wrap"),
    Role.DELETE: ("a deletion", "subtract"),
    Role.LEAVE: ("a deletion", "subtract"),
    Role.REMOVE_FIRST: ("dropping a first letter", "behead"),
    Role.REMOVE_LAST: ("dropping a last letter", "curtail"),
    Role.REMOVE_ENDS: ("dropping both ends", "peel"),
    Role.REMOVE_MIDDLE: ("dropping the middle", "gut"),
    Role.HALF: ("taking half", "50%"),
    Role.INITIALS: ("first letters", "heads only"),
    Role.FINALS: ("last letters", "tails only"),
    Role.OUTER: ("outer letters", "edges only"),
    Role.MIDDLE: ("middle letters", "core only"),
    Role.ALTERNATE: ("alternate letters", "odds or evens"),
    Role.SUBSTRING: ("a hidden word", "look within"),
    Role.HOMOPHONE: ("a homophone", "say aloud"),
    Role.SPOONERISM: ("a spoonerism", "swap sounds"),
    Role.SUBSTITUTE: ("a substitution", "swap"),
    Role.BECOME: ("a substitution", "swap"),
    Role.MOVE: ("moving letters", "shift"),
    Role.AFTER: ("one piece following another", "put behind"),
    Role.BEFORE: ("one piece preceding another", "put in front"),
}
