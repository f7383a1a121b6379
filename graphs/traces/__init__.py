"""Recorded runs of a graph: storing them, forking them and finding where an answer was lost."""
