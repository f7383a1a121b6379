"""The wordplay grammar, shared by the solver and the verifier."""
