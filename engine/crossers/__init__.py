"""Belief propagation through a grid's crossing letters."""
