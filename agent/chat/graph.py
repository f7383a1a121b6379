"""The chat graph. One run is one turn, and only its last node writes anything that lasts."""

import json
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from string import Template
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.channels import UntrackedValue
from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from pydantic import ValidationError

from cluewright.agent.chat.actions import ACTIONS, guards
from cluewright.agent.chat.actions.clue import LAST_HINT
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.memory import Intent, Memory
from cluewright.agent.chat.model import ChatModel
from cluewright.agent.chat.toolkit import tools_for
from cluewright.agent.chat.understanding.requests import understand
from cluewright.agent.desk.solver import Solver
from cluewright.agent.hints.card import Card
from cluewright.formats.errors import InputError
from cluewright.models.faults import CallFailed

MOST_MODEL_CALLS = 6  # in one turn
MOST_TOOL_CALLS = 8  # in one reply
REMEMBERED_TURNS = 20  # that the model is shown
HINTING = ("start_hints", "hint", "climb", "keep_secret")
TALK = ("paste", "start_hints", "climb", "keep_secret", "say", "ask", "hints_left", "reword", "vague_letters")
TRACEABLE = "traceable"  # streamed when a model ran the turn, and its trace could spoil nothing


class Turn(TypedDict):
    message: str
    reply: str
    card: Card | None  # the clue as it then stood, if the turn was about it
    trace: str | None
    puzzle: NotRequired[str]  # the ID of one that the turn opened


class ChatInput(TypedDict):
    message: Annotated[str, UntrackedValue]
    hints_first: NotRequired[Annotated[bool | None, UntrackedValue]]  # sets hint mode; None leaves it to the talk
    puzzle: NotRequired[Annotated[str | None, UntrackedValue]]


class ChatOutput(TypedDict):
    turns: list[Turn]


@dataclass
class PendingTurn:
    """A turn in the making."""

    desk: Desk
    intents: list[Intent] = field(default_factory=list)
    reply: str = ""
    tools: list[BaseTool] = field(default_factory=list)
    messages: list[BaseMessage] = field(default_factory=list)  # the model's own, and its tools' results


class ChatState(ChatInput, ChatOutput):
    memory: Memory
    exchange: Annotated[Any, UntrackedValue]


@dataclass
class Helpers:
    """The graph's context. Without a model, every turn is answered by rule."""

    settings: Any = None  # `Settings`, a dict of them, or a `Team`
    reads_files: bool = False

    def __post_init__(self) -> None:
        self.solver = Solver(self.settings)
        self.model = ChatModel.of(self.solver.settings)


def listen(state: ChatState, runtime: Runtime[Helpers]) -> dict[str, Any]:
    """Settles hint mode from the user's own words, before any model has a say."""
    helpers, message = runtime.context or Helpers(), state["message"]
    desk = Desk(helpers.solver, state.get("memory"), message, helpers.reads_files, state.get("puzzle"))
    desk.hinting |= bool(state.get("hints_first"))
    exchange = PendingTurn(desk)
    try:
        exchange.intents = intents = understand(message, desk)
        if state.get("hints_first") is False:
            exchange.intents = [each._replace(action="solve") if each.action == "paste" else each for each in intents]
        if helpers.model and not _is_for_rules(exchange):
            _ready_for_model(exchange)
            exchange.tools = tools_for(desk)
    except InputError as error:
        exchange.reply = _sentence(error)
    return {"exchange": exchange}


def route_message(state: ChatState) -> Literal["model", "rules"]:
    return "model" if state["exchange"].tools else "rules"


def rules(state: ChatState, runtime: Runtime[Helpers]) -> dict[str, Any]:
    exchange: PendingTurn = state["exchange"]
    exchange.reply = exchange.reply or _by_rule(exchange)
    runtime.stream_writer({"text": exchange.reply})
    return {"exchange": exchange}


def model(state: ChatState, runtime: Runtime[Helpers]) -> dict[str, Any]:
    exchange: PendingTurn = state["exchange"]
    assert runtime.context.model
    say = partial(_say, exchange, runtime)
    is_last = sum(isinstance(message, AIMessage) for message in exchange.messages) + 1 == MOST_MODEL_CALLS
    try:
        reply = runtime.context.model.reply(_prompt(state), exchange.tools, exchange.desk, say)
        if not (reply.tool_calls and is_last):
            exchange.messages.append(reply)
            return {"exchange": exchange}
        failure = f"it was still calling tools after {MOST_MODEL_CALLS} replies"
    except (CallFailed, InputError) as error:
        failure = exchange.desk.discreet(str(error))
    results = [message.text for message in exchange.messages if isinstance(message, ToolMessage)]
    say(f"\n(The model gave no reply: {failure}.)\n{results[-1] if results else _by_rule(exchange)}")
    exchange.messages.append(AIMessage(""))
    return {"exchange": exchange}


def route_reply(state: ChatState) -> Literal["tools", "remember"]:
    return "tools" if state["exchange"].messages[-1].tool_calls else "remember"


def tools(state: ChatState, runtime: Runtime[Helpers]) -> dict[str, Any]:
    """One after another, since they share the desk. The screen gets a tool's name, and never its arguments."""
    exchange: PendingTurn = state["exchange"]
    by_name = {tool.name: tool for tool in exchange.tools}
    request = exchange.messages[-1]
    assert isinstance(request, AIMessage)
    for number, call in enumerate(request.tool_calls):
        try:
            if call["name"] not in by_name or number >= MOST_TOOL_CALLS:
                raise InputError("too many calls at once" if call["name"] in by_name else "there is no such tool")
            runtime.stream_writer({"tool": call["name"]})
            result = by_name[call["name"]].invoke(call["args"])
        except ValidationError:
            result = "Those arguments do not suit this tool."
        except (InputError, OSError) as error:
            result = _sentence(error)
        text = exchange.desk.discreet(result if isinstance(result, str) else json.dumps(result))
        exchange.messages.append(ToolMessage(text, name=call["name"], tool_call_id=call["id"]))
    if exchange.reply and not exchange.reply[-1].isspace():
        _say(exchange, runtime, "\n")
    return {"exchange": exchange}


def remember(state: ChatState, runtime: Runtime[Helpers]) -> dict[str, Any]:
    exchange: PendingTurn = state["exchange"]
    if exchange.messages and not exchange.desk.has_hidden:
        runtime.stream_writer(TRACEABLE)
    working = exchange.desk.working if exchange.desk.shows_clue else None
    turn = Turn(
        message=state["message"],
        reply=exchange.reply.strip("\n").rstrip(),
        card=working.card() if working else None,
        trace=working.trace if working and working.is_revealed else None,
    )
    if exchange.desk.opened:
        turn["puzzle"] = exchange.desk.opened
    return {"turns": [*state.get("turns", []), turn], "memory": exchange.desk.memory()}


def _ready_for_model(exchange: PendingTurn) -> None:
    """In hint mode the clue is taken in hand at once, so that its answer is known to be a secret."""
    desk, actions = exchange.desk, [intent.action for intent in exchange.intents]
    desk.hinting |= any(action in HINTING for action in actions)
    for intent in exchange.intents:
        if intent.subject and (desk.hinting or intent.action != "paste"):
            desk.turn_to(intent.subject)
    desk.hinting &= "solve" not in actions


def _is_for_rules(exchange: PendingTurn) -> bool:
    """Commands are, and so is whatever reveals an answer or has no tool: those are never left to a model."""
    desk = exchange.desk
    if desk.message.lstrip().startswith("/") or exchange.intents is desk.was_offered:
        return True
    return any(
        action == "solve" and (not subject or desk.hinting)
        or action == "hint" and any(arguments)
        or action == "climb" and desk.working is not None and desk.working.level >= LAST_HINT
        or action not in TALK and ACTIONS[action].tool in (None, guards.never)
        for action, arguments, subject in exchange.intents
    )  # fmt: skip


def _by_rule(exchange: PendingTurn) -> str:
    """Each request gets its reply, unless it was about a clue that could not be taken in hand."""
    replies = []
    for intent in exchange.intents:
        try:
            if intent.subject:
                exchange.desk.turn_to(intent.subject)
        except InputError as error:
            replies.append(_sentence(error))
            break
        try:
            replies.append(ACTIONS[intent.action].run(exchange.desk, *intent.arguments))
        except (InputError, OSError) as error:
            replies.append(_sentence(error))
    return "\n".join(dict.fromkeys(replies))


def _sentence(error: Exception) -> str:
    cause = f"cannot read {error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)
    return f"Sorry: {cause}{'.' * cause[-1].isalnum()}"


def _say(exchange: PendingTurn, runtime: Runtime[Helpers], text: str) -> None:
    exchange.reply += text
    runtime.stream_writer({"text": text})


def _prompt(state: ChatState) -> list[BaseMessage]:
    desk: Desk = state["exchange"].desk
    template = Template(files("cluewright.prompts").joinpath("chat.md").read_text(encoding="utf-8"))
    messages: list[BaseMessage] = [SystemMessage(template.substitute(situation=desk.situation()))]
    for turn in state.get("turns", [])[-REMEMBERED_TURNS:]:
        messages += [HumanMessage(desk.discreet(turn["message"])), AIMessage(desk.discreet(turn["reply"]) or "…")]
    return [*messages, HumanMessage(state["message"]), *state["exchange"].messages]


builder = StateGraph(ChatState, Helpers, input_schema=ChatInput, output_schema=ChatOutput)
for node in (listen, rules, model, tools, remember):
    builder.add_node(node)
builder.add_edge(START, "listen")
builder.add_conditional_edges("listen", route_message)
builder.add_conditional_edges("model", route_reply)
builder.add_edge("tools", "model")
builder.add_edge("rules", "remember")
builder.add_edge("remember", END)
graph = builder.compile(name="chat")
