"""The proof DSL as LangChain tools, and the verifier."""
