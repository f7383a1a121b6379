"""Hints that grow from a nudge to the answer, and the care that keeps the answer out of all but the last."""
