"""The grid graph, which solves a whole puzzle."""
