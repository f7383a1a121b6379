"""The built-in solver: lexicon, wordplay grammar, search and ranking."""
