"""The table's actions as tools: for the chat's language model, behind their guards, and for other programs."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, Any

from langchain_core.tools import BaseTool, StructuredTool
from pydantic import Field

from cluewright.agent.chat.actions import ACTIONS, Action, guards
from cluewright.agent.chat.desk import Desk
from cluewright.tools.toolkit import dsl_tools

_CLUE = Field(
    description='A clue with its length, as in "Beer holding bishop is competent (4)", or an entry of the open '
    'puzzle, as in "12 across". Leave it empty for the clue in hand.'
)


def use(desk: Desk, action: Action, arguments: dict[str, Any], guard: guards.Guard = guards.harmless) -> str:
    if subject := arguments.pop("clue", ""):
        desk.turn_to(subject)
    guard(desk, arguments)
    return action.run(desk, **arguments)


def as_function(action: Action, call: Callable[[dict[str, Any]], Any]) -> Callable[..., Any]:
    """A function with the action's name, docstring and parameters, from which libraries make a tool's schema."""

    def tool(**arguments: Any) -> Any:
        return call(arguments)

    clue = inspect.Parameter("clue", inspect.Parameter.KEYWORD_ONLY, default="", annotation=Annotated[str, _CLUE])
    parameters = [clue] * action.on_clue + [each.replace(kind=each.KEYWORD_ONLY) for each in action.parameters]
    tool.__name__, tool.__doc__ = action.run.__name__, " ".join((action.run.__doc__ or "").split())
    tool.__annotations__ = {each.name: each.annotation for each in parameters}
    tool.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return tool


def tools_for(desk: Desk) -> list[BaseTool]:
    """Tools for one turn. In hint mode, none of them can bring the model the answer."""
    return [
        *(
            StructuredTool.from_function(as_function(action, partial(use, desk, action, guard=action.tool)))
            for action in ACTIONS.values()
            if action.tool and action.tool is not guards.never
        ),
        *(_discreet(tool, desk) for tool in dsl_tools(lexicon=desk.lexicon)),
    ]


def _discreet(tool: BaseTool, desk: Desk) -> BaseTool:
    """A failed test's hint lists what would have passed, so it is dropped in hint mode."""
    assert isinstance(tool, StructuredTool) and tool.func
    test = tool.func

    @wraps(test)
    def answer(**arguments: Any) -> dict[str, Any]:
        result: dict[str, Any] = test(**arguments)
        return {"holds": result["holds"]} if desk.is_hiding else result

    return tool.model_copy(update={"func": answer})
