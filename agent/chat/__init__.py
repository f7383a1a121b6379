"""The chat agent: a LangGraph graph that works with a language model, or by rule without one."""
