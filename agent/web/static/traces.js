// The traces view: a list to search and page through, beside the open trace.

import { call, callForPage } from "./api.js";
import { byId, fill, html, percent } from "./dom.js";
import { address, block, counted, duration, fillList, joined, panel, readAddress, warning, when } from "./inspect.js";
import { drawChanges, forkForm } from "./trace-fork.js";
import { drawGraph } from "./trace-graph.js";
import { drawTimeline } from "./trace-steps.js";
import { whyForm } from "./trace-why.js";

const PAGE = 50;
const show = panel(byId("trace"));
const list = { offset: 0, open: null, latest: null };

export async function showTraces(detail) {
  const [name, query] = readAddress(detail);
  byId("traces").classList.toggle("has-open", Boolean(name));
  list.open = name;
  let trace;
  const isLatest = await show(async () => {
    // No trace opens by itself: it shows its answer.
    if (!name) return html("p", { class: "faint" }, "Choose a trace to see how the solver reached its answer.");
    trace = await call("GET", `traces/${encodeURIComponent(name)}`);
    return drawTrace(trace, query.get("answer"));
  });
  if (!isLatest) return;
  byId("trace").scrollTop = 0;
  list.open = trace?.name;
  if (trace?.offset != null && !byId("trace-search").value) list.offset = trace.offset - (trace.offset % PAGE);
  await loadList();
}

async function loadList() {
  const [mine, q] = [(list.latest = Symbol()), byId("trace-search").value];
  const { rows, total } = await callForPage(`traces?${new URLSearchParams({ q, offset: list.offset, limit: PAGE })}`);
  if (mine !== list.latest) return;
  if (list.offset && list.offset >= total) return turnTo(0);
  fillList(byId("trace-list"), rows.map(drawRow), list.open);
  const none = q ? "No trace matches." : "No traces yet. A clue leaves one once its answer has been shown; hints leave none.";
  const range = total > PAGE ? `${list.offset + 1}–${Math.min(total, list.offset + PAGE)} of ${total.toLocaleString("en")}` : counted(total, "trace");
  fill(byId("trace-count"), total ? range : none);
  for (const [id, isEnd] of [["newer", list.offset === 0], ["older", list.offset + PAGE >= total]]) {
    byId(id).hidden = total <= PAGE;
    byId(id).disabled = isEnd;
  }
}

function turnTo(offset) {
  list.offset = Math.max(0, offset);
  return loadList();
}

byId("trace-search").oninput = () => turnTo(0);
byId("newer").onclick = () => turnTo(list.offset - PAGE);
byId("older").onclick = () => turnTo(list.offset + PAGE);

const failed = ({ failures, calls }) => failures > 0 && `${failures} of ${counted(calls, "model call")} failed`;

function drawRow(row) {
  const mood = { proved: "proved", stopped: "failure" }[row.outcome];
  return html(
    "a",
    { href: address("traces", row.id), "data-name": row.id },
    html("span", { class: "title" }, row.title),
    html("small", {}, html("span", { class: mood }, row.outcome), " · ", joined(row.confidence && percent(row.confidence), row.preset, row.kind)),
    failed(row) && html("small", { class: "failure" }, failed(row)),
    row.forked_from && html("small", {}, `Fork of ${row.forked_from}`),
    html("small", {}, when(row.created)),
  );
}

function drawTrace(trace, expected) {
  const { result } = trace;
  const run = trace.name.includes(":") && trace.name.slice(0, trace.name.lastIndexOf(":"));
  const fork = trace.editable && forkForm(trace);
  const timeline = drawTimeline(trace, fork?.prepare);
  const { letters, direction } = trace.steps[0]?.input ?? {};
  const decided = trace.steps.findLast(({ node }) => node === "decide")?.output;
  const firstFailure = trace.steps.flatMap((step) => step.requests ?? []).flatMap(({ replies }) => replies).find(({ failure }) => failure);
  return [
    run ? html("a", { href: address("runs", run) }, `← ${run}`) : html("a", { class: "back", href: "#traces" }, "← All traces"),
    html("h2", {}, trace.title),
    html("p", { class: "faint" }, joined(`${trace.kind} ${trace.name}`, direction, letters && `letters ${letters}`, trace.settings?.preset, trace.calls && counted(trace.calls, "model call"), duration(trace.seconds), when(trace.created))),
    result && drawResult(result, decided?.explanation),
    block("Reply", trace.steps.findLast(({ output }) => output?.exchange?.reply)?.output.exchange.reply.trim()),
    trace.error && html("p", { class: "failure" }, `Stopped: ${trace.error}`),
    failed(trace) && html("p", { class: "failure" }, `${failed(trace)}. The first: ${firstFailure.failure}`),
    warning(trace.note),
    trace.forked_from && drawChanges(trace, expected),
    result && whyForm(trace, expected, fork?.prepare),
    fork?.element,
    html("div", { class: "path" }, drawGraph(trace.graph, timeline.open), timeline.element),
  ];
}

function drawResult({ answer, confidence, proved, verdict }, explanation) {
  const standing = [html("b", {}, answer), ` ${percent(confidence)} confident, `, html("span", { class: proved ? "proved" : "unproved" }, proved ? "proved" : "not proved"), !proved && verdict ? ` (${verdict})` : null];
  return html("p", { class: "result" }, answer ? standing : html("b", {}, "No answer"), answer && html("small", {}, explanation));
}
