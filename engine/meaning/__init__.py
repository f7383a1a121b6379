"""How likely a phrase makes a word: retrieving words, rescoring a few, and judging one fact."""
