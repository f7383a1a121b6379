"""Reads wordplay in the shorthand of crossword blogs, such as `B (bishop) in ALE (beer)`, and checks it."""
