"""The clue graph, through which every interface solves."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from cluewright.graphs import attempt, nodes
from cluewright.graphs.state import AttemptInput, AttemptOutput, AttemptState, ClueInput, ClueState
from cluewright.models.settings import Settings

Graph = CompiledStateGraph[Any, Any, Any, Any]


def build_attempt() -> Graph:
    """One wordplay's way to a proof: formalise, verify, and rewrite on hints."""
    builder = StateGraph(AttemptState, Settings, input_schema=AttemptInput, output_schema=AttemptOutput)
    builder.add_node(attempt.formalise)
    builder.add_node(attempt.verify)

    builder.add_edge(START, "formalise")
    builder.add_conditional_edges("formalise", attempt.route_draft)
    builder.add_conditional_edges("verify", attempt.route_verdict)
    return builder.compile(name="attempt")


def build_graph(checkpointer: BaseCheckpointSaver[Any] | None = None) -> Graph:
    """Its context is `Settings`, or a `Team` of one's own; without one it runs offline."""
    builder = StateGraph(ClueState, Settings, input_schema=ClueInput)
    builder.add_node(nodes.read)
    builder.add_node(nodes.candidates)
    builder.add_node(nodes.wordplay)
    builder.add_node("attempt", build_attempt())
    builder.add_node(nodes.review)
    builder.add_node(nodes.vote)
    builder.add_node(nodes.decide)

    builder.add_edge(START, "read")
    builder.add_edge("read", "candidates")
    builder.add_conditional_edges("candidates", nodes.route_next)
    builder.add_conditional_edges("wordplay", nodes.route_attempts, ["attempt", "review"])
    builder.add_edge("attempt", "review")
    builder.add_conditional_edges("review", nodes.route_next)
    builder.add_edge("vote", "decide")
    builder.add_edge("decide", END)
    return builder.compile(checkpointer, name="clue")


graph = build_graph()
