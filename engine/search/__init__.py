"""From a clue to its finalists."""
