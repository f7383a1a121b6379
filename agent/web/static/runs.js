// The runs view: the evaluation runs, each one's report, and a comparison of two.

import { call } from "./api.js";
import { drawMisses } from "./api/report/misses.js";
import { byId, html } from "./dom.js";
import { address, counted, fillList, joined, lazily, panel, readAddress, table, warning, when } from "./inspect.js";

const show = panel(byId("run"));
const MOST_LISTED = 20;
const share = (value, sign = "") => `${value > 0 ? sign : ""}${(100 * value).toFixed(1)}%`;
const left = { name: null, filters: new URLSearchParams(), against: null, drawn: null, content: null, scroll: 0 }; // the run as it was left, for coming back

export async function showRuns(detail) {
  let [name, query] = readAddress(detail);
  if (name === left.name && !query.size && left.filters.size && !left.against) query = left.filters;
  if (query.size) history.replaceState(null, "", address("runs", name, query));
  byId("runs").classList.toggle("has-open", Boolean(name));
  let isSame;
  const isLatest = await show(async (isWanted) => {
    const runs = await call("GET", "runs");
    if (!isWanted()) return null;
    fillList(byId("run-list"), runs.map(drawRow), name);
    const drawn = JSON.stringify([name, runs]);
    isSame = drawn === left.drawn && `${query}` === `${left.filters}`;
    if (isSame) return left.content;
    if (!name) return html("p", { class: "faint" }, runs.length ? "Choose a run to see its figures and its misses." : "No runs yet. `cluewright eval FILE` makes one.");
    const against = query.get("against");
    const path = `runs/${encodeURIComponent(name)}`;
    const body = against ? drawComparison(await call("GET", `${path}/against/${encodeURIComponent(against)}`)) : drawReport(await call("GET", path), query);
    const title = runs.find((run) => run.name === name)?.description;
    const content = [html("a", { class: "back", href: "#runs" }, "← All runs"), html("h2", {}, title), chooser(name, against, runs), body];
    if (isWanted()) Object.assign(left, { name, filters: query, against, drawn, content });
    return content;
  });
  if (isLatest) byId("run").scrollTop = isSame ? left.scroll : 0;
}

byId("run").onclick = () => (left.scroll = byId("run").scrollTop);

function drawRow({ name, description, created, rows, right, wrong, failed, skipped }) {
  const clues = right + wrong + failed;
  return html(
    "a",
    { href: address("runs", name), "data-name": name },
    html("span", { class: "title" }, description),
    html("small", {}, joined(clues > 0 && `${share(right / clues)} of ${counted(clues, "clue")}`, clues + skipped < rows && "unfinished", right == null && "damaged")),
    failed > 0 && html("small", { class: "failure" }, `${counted(failed, "clue")} failed`),
    html("small", {}, joined(name, when(created))),
  );
}

function chooser(name, against, runs) {
  const others = runs.filter((run) => run.name !== name).map((run) => html("option", { value: run.name, selected: run.name === against }, `${run.name} (${run.description})`));
  const onchange = ({ target }) => {
    location.hash = address("runs", name, { against: target.value });
    target.value = against ?? ""; // as it should be if the reader comes back
  };
  const select = html("select", { onchange }, html("option", { value: "" }, "no other run"), others);
  return html("p", { class: "faint buttons" }, name, others.length > 0 && html("label", { class: "chooser" }, "Compare with ", select));
}

const traceLink = (run, { row, gold }, text) => html("a", { href: address("traces", `${run}:${row}`, { answer: gold }) }, text);

function drawReport(run, filters) {
  const remember = (changed) => history.replaceState(null, "", address("runs", run.name, (left.filters = changed)));
  const explained = ([first, ...rest]) => [[first, run.stages[first] && html("small", {}, run.stages[first])], ...rest];
  const [measures, ...breakdowns] = run.tables.map(({ header, rows }) => table(header, rows.map(explained), { class: "figures" }));
  const plots = new DOMParser().parseFromString(run.plots, "text/html").body.children;
  const misses = html("h3", {}, "Misses, surest first");
  return [
    html("p", { class: "buttons" }, `${run.outcomes}.`, html("button", { onclick: () => misses.scrollIntoView() }, "Go to the misses")),
    run.summary.warnings.map((text) => warning(`Warning: ${text}`)),
    html("div", { class: "plots" }, measures, [...plots]),
    html("p", { class: "faint" }, "Brackets, bands and bars are 95% intervals."),
    html("div", { class: "tables" }, breakdowns),
    lazily({}, html("summary", {}, "Settings and hashes"), () => html("pre", { tabindex: 0 }, JSON.stringify(run.manifest, null, 2))),
    misses,
    drawMisses(run.misses, (miss) => traceLink(run.name, miss, "Why?"), filters, remember),
  ];
}

function drawComparison({ clues, systems, pairs: [pair], differ }) {
  const between = ([low, high], sign) => `${share(low, sign)} to ${share(high, sign)}`;
  const rows = systems.map((each) => [html("a", { href: address("runs", each.name) }, each.name), share(each.top1), between(each.interval), `${each.failed}`]);
  const listed = (title, list, loser) => {
    const draw = (part) => table(["Clue", "Answer", `${loser} gave`], part.map((each) => [traceLink(loser, each, each.clue), each.gold, each.miss ?? "none"]));
    const rest = list.slice(MOST_LISTED);
    return [
      html("h3", {}, `${title}: ${counted(list.length, "clue")}`),
      list.length > 0 && draw(list.slice(0, MOST_LISTED)),
      rest.length > 0 && lazily({}, html("summary", {}, `${rest.length} more`), () => draw(rest)),
    ];
  };
  return [
    html("p", { class: "sheet", id: "conclusion" }, pair.conclusion),
    systems.map(({ name, left_out: out }) => warning(out > 0 && `${counted(out, "clue")} of ${name} left out, since the other run lacks them.`)),
    systems.map(({ name, failed }) => warning(failed > 0 && `${counted(failed, "clue")} failed in ${name}, which counts against it.`)),
    html("p", {}, `${counted(clues, "clue")} in common. ${differ.length ? `The runs differ in: ${differ.join(", ")}.` : "The runs had the same data, solver and settings."}`),
    table(["Run", "Top-1", "95% interval", "Failed"], [...rows, ["Difference", share(pair.difference, "+"), between(pair.interval, "+"), ""]], { class: "figures" }),
    listed(`Won by ${pair.system}`, pair.won, pair.against),
    listed(`Lost by ${pair.system}`, pair.lost, pair.system),
  ];
}
