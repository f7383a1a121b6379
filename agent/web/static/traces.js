// The traces view: the graph with the path taken, and a timeline of its steps.

import { call } from "./api.js";
import { byId, fill, html, percent, svg } from "./dom.js";

const NODE = { width: 104, height: 30, pitch: 56 };
const MIDDLE = 122;

const duration = (seconds) => (seconds < 1 ? `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${seconds.toFixed(1)} s`);

export async function showTraces(id) {
  const runs = await call("GET", "traces");
  const links = runs.map((run) =>
    html(
      "a",
      { href: `#traces/${run.id}`, "aria-current": run.id === id && "true" },
      run.title,
      html("small", {}, `${run.kind} · ${new Date(run.created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`),
    ),
  );
  fill(byId("runs"), links);
  // No run opens by itself: a trace shows its answer.
  const note = runs.length
    ? "Choose a run to see how the solver reached its answer."
    : "No runs yet. A clue leaves a trace once its answer has been shown; hints leave none.";
  fill(byId("run"), id ? drawRun(await call("GET", `traces/${encodeURIComponent(id)}`)) : html("p", { class: "faint" }, note));
}

function drawRun(trace) {
  const { result } = trace;
  const outcome = result?.answer && [result.answer, `${percent(result.confidence)} confident`, result.proved ? "proved" : "not proved"];
  const facts = [outcome, trace.error, trace.settings?.preset, duration(trace.seconds)].flat().filter(Boolean);
  const timeline = html("ol", { class: "timeline" }, trace.steps.map((step) => drawStep(step, trace.seconds)));
  const openSteps = (node) => {
    for (const step of timeline.querySelectorAll("[data-node]")) step.open = step.dataset.node === node;
    timeline.querySelector("[open]")?.scrollIntoView({ block: "nearest" });
  };
  return [
    html("h2", {}, trace.title),
    html("p", { class: "faint" }, facts.join(" · ")),
    html("div", { class: "path" }, trace.graph.nodes.some(({ visits }) => visits) && drawGraph(trace.graph, openSteps), timeline),
  ];
}

/** Nodes stand in a column. An edge that skips ahead bows to the right, and one that goes back, to the left. */
function drawGraph({ nodes, edges }, onPick) {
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
  const frame = { x: MIDDLE - NODE.width / 2 - 9, y: top(place(inner[0].name)) - 9, width: NODE.width + 18, rx: 10 };
  const visited = nodes.filter(({ visits }) => visits).map(({ name }) => name);
  return svg(
    "svg",
    { viewBox: `0 0 ${2 * MIDDLE + 16} ${top(nodes.length) - 16}`, role: "img", "aria-label": `The run passed through ${visited.join(", ")}` },
    svg("defs", {}, arrow("taken"), arrow("spare")),
    svg("rect", { class: "subgraph", ...frame, height: (inner.length - 1) * NODE.pitch + NODE.height + 18 }, svg("title", {}, inner[0].within)),
    edges.toSorted((one, other) => one.taken - other.taken).map(drawEdge),
    nodes.map(drawNode),
  );
}

function drawStep(step, total) {
  const bar = html("i");
  bar.style.setProperty("--start", step.started / total);
  bar.style.setProperty("--length", step.seconds / total);
  const summary = html(
    "summary",
    {},
    html("b", {}, step.node),
    html("span", { class: "gist" }, gist(step)),
    html("span", { class: "bar" }, bar),
    html("span", { class: "faint" }, duration(step.seconds)),
  );
  const details = html("details", { "data-node": step.node }, summary);
  details.addEventListener("toggle", () => details.append(html("div", {}, particulars(step))), { once: true });
  return html("li", { class: step.parent != null && "nested" }, details);
}

const lastDraft = (step) => step.node === "verify" && step.output?.attempts?.[0].drafts.at(-1);

function gist(step) {
  const output = step.output ?? {};
  if (step.error) return step.error;
  if (lastDraft(step)) return lastDraft(step).proved ? "accepted" : "refused";
  if (step.node === "formalise") return output.draft ? (step.diff ? "a rewrite" : "a draft") : "gave up";
  if (step.node === "candidates") return output.candidates.slice(0, 3).map(({ answer }) => answer).join(", ");
  return output.answer ?? output.wordplays?.[0]?.wordplay ?? "";
}

function particulars(step) {
  const output = step.output ?? {};
  const block = (title, text) => (text ? [html("h4", {}, title), html("pre", { tabindex: 0 }, text)] : null);
  const state = (title, value) => html("details", {}, html("summary", {}, title), html("pre", { tabindex: 0 }, JSON.stringify(value, null, 2)));
  const candidates = output.candidates?.slice(0, 10).map(({ answer, confidence }) => `${percent(confidence).padStart(4)}  ${answer}`);
  return [
    (output.calls ?? []).map((made) => [block(`Prompt to ${made.model}`, made.prompt), block("Reply", made.reply || made.failure)]),
    block("Messages", output.exchange?.messages.map(({ role, text, tool_calls }) => `${role}: ${text || JSON.stringify(tool_calls)}`).join("\n")),
    block("Candidates", candidates?.join("\n")),
    block("Wordplay", output.wordplays?.map(({ definition, wordplay }) => `${definition}\n${wordplay}`).join("\n\n")),
    block("Proof", output.draft ?? lastDraft(step)?.proof),
    block("Changes", step.diff),
    block("Hints", lastDraft(step)?.hints?.join("\n")),
    state("State it took", step.input),
    state("State it gave", step.output),
  ];
}
