"""Cluewright solves cryptic crossword clues and proves its answers."""
