"""The graph that a trace ran through, with the path that it took."""

from collections import Counter
from functools import cache
from typing import Any

from langgraph.constants import END, START

from cluewright.agent.chat import graph as chat
from cluewright.graphs import clue
from cluewright.graphs.traces.glossary import NODES
from cluewright.graphs.traces.store import Trace

_SUBGRAPH = "attempt"
Edge = tuple[str, str]


def path_of(trace: Trace) -> dict[str, Any]:
    """A node or edge that the graph no longer has is drawn too, if the trace passed through it."""
    nodes, inner, edges = _shape(trace.heading["kind"] == "chat")
    visits = Counter(step["node"] for step in trace.steps)
    nodes = [node for node in dict.fromkeys([*nodes, *visits]) if node != _SUBGRAPH]
    taken = [_opened(step["node"], after, step["node"] in inner) for step in trace.steps for after in step["next"]]
    return {
        "nodes": [
            {"name": node, "visits": visits[node], "within": _SUBGRAPH if node in inner else None} for node in nodes
        ],
        "edges": [
            {"source": source, "target": target, "taken": (source, target) in taken}
            for source, target in dict.fromkeys([*edges, *taken])
            if source in nodes and target in nodes
        ],
        "meanings": {node: NODES[node] for node in [*nodes, _SUBGRAPH] if node in NODES},
    }


@cache
def _shape(is_chat: bool) -> tuple[list[str], list[str], list[Edge]]:
    """A graph with its subgraph opened out: all the nodes, the subgraph's, and the edges."""
    outer = (chat if is_chat else clue).graph.get_graph()
    attempt = clue.build_attempt().get_graph()
    inner = [node for node in attempt.nodes if node not in (START, END)]
    nodes = [
        each for node in outer.nodes if node not in (START, END) for each in (inner if node == _SUBGRAPH else [node])
    ]
    edges = [_opened(edge.source, edge.target, edge.source in inner) for edge in (*outer.edges, *attempt.edges)]
    return nodes, inner, edges


def _opened(source: str, target: str, is_inner: bool) -> Edge:
    return source, "formalise" if target == _SUBGRAPH else "review" if is_inner and target == END else target
