"""Tells a setter what is wrong with a clue: the solver's own grammar, with one rule relaxed at a time."""
