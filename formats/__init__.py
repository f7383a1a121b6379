"""Clues and puzzles, and the readers of typed clues, data sets and puzzle files."""
