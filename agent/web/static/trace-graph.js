// Draws the graph that a trace ran through, with the path taken.

import { html, svg } from "./dom.js";

const NODE = { width: 112, height: 30, pitch: 56 };
const MIDDLE = 122;

/** Nodes stand in a column. An edge that skips ahead bows to the right, and one that goes back, to the left. */
export function drawGraph({ nodes, edges, meanings }, onPick) {
  const place = (name) => nodes.findIndex((node) => node.name === name);
  const top = (index) => 8 + index * NODE.pitch;
  const drawEdge = ({ source, target, taken }) => {
    const [from, to] = [place(source), place(target)];
    const side = Math.sign(to - from) || -1;
    const x = MIDDLE + (side * NODE.width) / 2;
    const bow = x + side * (14 + 13 * Math.abs(to - from));
    const [start, end] = [top(from) + NODE.height / 2 + 5 * side, top(to) + NODE.height / 2 - 5 * side];
    const d =
      to - from === 1
        ? `M${MIDDLE} ${top(from) + NODE.height}V${top(to) - 2}`
        : `M${x} ${start}C${bow} ${start} ${bow} ${end} ${x + 2 * side} ${end}`;
    const kind = taken ? "taken" : "spare";
    return svg("path", { d, class: `edge ${kind}`, "marker-end": `url(#${kind})` });
  };
  const drawNode = ({ name, visits }, index) =>
    svg(
      "g",
      { class: visits ? "node taken" : "node", onclick: () => onPick(name) },
      svg("rect", { x: MIDDLE - NODE.width / 2, y: top(index), width: NODE.width, height: NODE.height, rx: 6 }),
      svg("text", { x: MIDDLE, y: top(index) + 20 }, visits > 1 ? `${name} ×${visits}` : name),
    );
  const arrow = (id) =>
    svg(
      "marker",
      { id, class: id, viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", orient: "auto" },
      svg("path", { d: "M0 0L8 4L0 8z" }),
    );
  const inner = nodes.filter(({ within }) => within);
  const frame = { x: MIDDLE - NODE.width / 2 - 9, y: top(place(inner[0]?.name)) - 9, width: NODE.width + 18, rx: 10 };
  const visited = nodes.filter(({ visits }) => visits).map(({ name }) => name);
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${2 * MIDDLE + 16} ${top(nodes.length) - 16}`, role: "img", "aria-label": `The run passed through ${visited.join(", ")}` },
    svg("defs", {}, arrow("taken"), arrow("spare")),
    inner.length > 0 && svg("rect", { class: "subgraph", ...frame, height: (inner.length - 1) * NODE.pitch + NODE.height + 18 }, svg("title", {}, inner[0].within)),
    edges.toSorted((one, other) => one.taken - other.taken).map(drawEdge),
    nodes.map(drawNode),
  );
  const glossary = Object.entries(meanings).map(([name, meaning]) => [html("dt", {}, name), html("dd", {}, meaning)]);
  return html("div", { class: "graph" }, drawing, html("details", {}, html("summary", {}, "What the steps do"), html("dl", {}, glossary)));
}
