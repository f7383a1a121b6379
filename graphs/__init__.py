"""The LangGraph graphs that solve a clue and a grid, and the trace store."""
