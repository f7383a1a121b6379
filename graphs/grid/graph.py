"""The grid graph: solve every clue, propagate through the crossers, search again, and repeat."""

from langgraph.graph import END, START, StateGraph

from cluewright.graphs.clue import Graph
from cluewright.graphs.grid import nodes
from cluewright.graphs.grid.state import GridInput, GridOutput, GridState
from cluewright.models.settings import Settings


def build_graph() -> Graph:
    """Its context is the clue graph's. The config's `configurable` may hold a `pool` and an `on_progress`."""
    builder = StateGraph(GridState, Settings, input_schema=GridInput, output_schema=GridOutput)
    builder.add_node(nodes.read)
    builder.add_node(nodes.solve_clues)
    builder.add_node(nodes.propagate)
    builder.add_node(nodes.search_again)
    builder.add_node(nodes.consult)
    builder.add_node(nodes.fill)
    builder.add_node(nodes.explain)

    builder.add_edge(START, "read")
    builder.add_edge("read", "solve_clues")
    builder.add_edge("solve_clues", "propagate")
    builder.add_conditional_edges("propagate", nodes.route_beliefs)
    builder.add_edge("search_again", "solve_clues")
    builder.add_edge("consult", "solve_clues")
    builder.add_edge("fill", "explain")
    builder.add_edge("explain", END)
    return builder.compile(name="grid")


graph = build_graph()
