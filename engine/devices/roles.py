"""The jobs that a run of clue words can do."""

from enum import IntEnum


class Role(IntEnum):
    """The values index the tagger's output, so a new role goes last and needs the model retrained.

    The subject of a two-place indicator is the first piece in "A indicator B", and the second piece in
    "A B indicator" and "indicator A B".
    """

    DEFINITION = 0
    LINK = 1
    SYNONYM = 2  # abbreviations too
    LITERAL = 3
    ANAGRAM_FODDER = 4
    HIDDEN_FODDER = 5
    LETTER_FODDER = 6  # words that give only their first, last, outer, middle or alternate letters
    ANAGRAM = 7
    REVERSE = 8
    GOES_INSIDE = 9  # the subject goes inside the other piece
    GOES_OUTSIDE = 10  # the subject goes around the other piece
    DELETE = 11  # the subject loses the other piece: "boat losing time"
    LEAVE = 12  # the subject leaves the other piece: "time leaving boat"
    REMOVE_FIRST = 13
    REMOVE_LAST = 14
    REMOVE_ENDS = 15
    REMOVE_MIDDLE = 16
    HALF = 17
    INITIALS = 18
    FINALS = 19
    OUTER = 20
    MIDDLE = 21
    ALTERNATE = 22
    SUBSTRING = 23
    HOMOPHONE = 24
    SPOONERISM = 25
    SUBSTITUTE = 26  # new before old: "cold replacing male"
    BECOME = 27  # old before new: "male becoming cold"
    MOVE = 28
    AFTER = 29  # the subject follows the other piece
    BEFORE = 30  # the subject precedes the other piece


INDICATORS = tuple(role for role in Role if role >= Role.ANAGRAM)
