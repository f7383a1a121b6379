"""Who fills each role of the graph: the engine or a language model."""
