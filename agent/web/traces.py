"""The API for traces."""

from collections import Counter
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Query
from langgraph.constants import END, START

from cluewright.agent.desk.shelf import NotFound
from cluewright.formats.errors import InputError
from cluewright.graphs import clue
from cluewright.graphs.traces.store import Step, list_traces, load_trace

router = APIRouter(prefix="/traces", tags=["traces"])
_SUBGRAPH = "attempt"


@router.get("")
def read_traces(limit: Annotated[int, Query(ge=1, le=1000)] = 50) -> list[dict[str, Any]]:
    """Newest first, without their answers."""
    return [
        {key: dict(each)[key] for key in ("id", "kind", "title", "created", "seconds")} for each in list_traces(limit)
    ]


@router.get("/{name}")
def read_trace(name: str) -> dict[str, Any]:
    """As `trace show --json`, with the `graph` and the path taken through it. The name may be `last`."""
    try:
        trace = load_trace(name)
    except InputError as error:
        raise NotFound(str(error)) from None
    return {**trace.to_data(), "graph": _path(trace.steps)}


def _path(steps: list[Step]) -> dict[str, Any]:
    nodes, inner, edges = _shape()
    visits = Counter(step["node"] for step in steps)
    taken = {_opened(step["node"], following, step["node"] in inner) for step in steps for following in step["next"]}
    return {
        "nodes": [
            {"name": node, "visits": visits[node], "within": _SUBGRAPH if node in inner else None} for node in nodes
        ],
        "edges": [{"source": source, "target": target, "taken": (source, target) in taken} for source, target in edges],
    }


@cache
def _shape() -> tuple[list[str], list[str], list[tuple[str, str]]]:
    """The clue graph with its subgraph opened out: all the nodes, the subgraph's, and the edges."""
    outer, attempt = clue.graph.get_graph(), clue.build_attempt().get_graph()
    inner = [node for node in attempt.nodes if node not in (START, END)]
    nodes = [
        each for node in outer.nodes if node not in (START, END) for each in (inner if node == _SUBGRAPH else [node])
    ]
    edges = [_opened(edge.source, edge.target, edge.source in inner) for edge in (*outer.edges, *attempt.edges)]
    return nodes, inner, [edge for edge in edges if edge[0] in nodes and edge[1] in nodes]


def _opened(source: str, target: str, is_inner: bool) -> tuple[str, str]:
    return source, "formalise" if target == _SUBGRAPH else "review" if is_inner and target == END else target
