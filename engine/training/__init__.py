"""Builds the model of the engine from clue files and public lexical data."""
