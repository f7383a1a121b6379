"""The DSL as LangChain tools, for a model that wants to test a step before it relies on it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from cluewright.tools import dsl


def dsl_tools(judge: dsl.Judge | None = None) -> list[BaseTool]:
    """The five DSL functions. Each answers with `holds` and, where that is false, a `hint`."""
    return [
        _tool(dsl.is_synonym, dsl.check_synonym, judge=judge),
        _tool(dsl.is_abbreviation, dsl.check_abbreviation),
        _tool(dsl.action_type, dsl.check_action),
        _tool(dsl.is_anagram, dsl.check_anagram),
        _tool(dsl.is_homophone, dsl.check_homophone),
    ]


def _tool(function: Callable[..., bool], check: Callable[..., dsl.Check], **fixed: Any) -> BaseTool:
    @wraps(function)  # the tool's name, description and arguments are the plain function's
    def answer(**arguments: Any) -> dict[str, bool | str]:
        result = check(**arguments, **fixed)
        return {"holds": result.holds, "hint": result.hint}

    return StructuredTool.from_function(answer)
