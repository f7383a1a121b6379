"""The DSL as LangChain tools, for a model that wants to test a step before it relies on it."""

from collections.abc import Callable
from functools import partial, wraps
from inspect import signature
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.tools import dsl


def dsl_tools(judge: dsl.Judge | None = None, lexicon: Lexicon | None = None) -> list[BaseTool]:
    """The five DSL functions. Each answers with `holds` and, where that is false, a `hint`."""
    lexicon = lexicon or load_lexicon()
    return [
        _tool(dsl.is_synonym, partial(dsl.check_synonym, lexicon), judge),
        _tool(dsl.is_abbreviation, partial(dsl.check_abbreviation, lexicon), judge),
        _tool(dsl.action_type, partial(dsl.check_action, lexicon), judge),
        _tool(dsl.is_anagram, dsl.check_anagram, judge),
        _tool(dsl.is_homophone, partial(dsl.check_sound, lexicon, "is_homophone"), judge),
    ]


def _tool(function: Callable[..., bool], check: Callable[..., dsl.Check], judge: dsl.Judge | None) -> BaseTool:
    @wraps(function)  # the tool's name, description and arguments are the plain function's
    def answer(**arguments: Any) -> dict[str, bool | str]:
        result = check(*signature(function).bind(**arguments).args).put_to(judge)
        return {"holds": result.holds, "hint": result.hint}

    return StructuredTool.from_function(answer)
