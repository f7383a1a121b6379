// Asks where the right answer was lost, and sets its parse and scores beside the winner's.

import { call } from "./api.js";
import { html, percent } from "./dom.js";
import { address, panel, table, warning } from "./inspect.js";

/** `fork`, if given, readies the fork form. */
export function whyForm(trace, expected, fork) {
  const input = html("input", { name: "answer", value: expected, required: "", autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const result = html("div", { id: "why", "aria-live": "polite" });
  const show = panel(result);
  const ask = () =>
    show(async () => {
      const query = new URLSearchParams({ answer: input.value });
      return drawAccount(trace, await call("GET", `traces/${encodeURIComponent(trace.name)}/why?${query}`), fork);
    });
  const onsubmit = (event) => {
    event.preventDefault();
    history.replaceState(null, "", address("traces", trace.name, { answer: input.value }));
    ask();
  };
  if (expected) ask();
  const form = html("form", { class: "buttons", onsubmit }, html("label", {}, "The right answer ", input), html("button", {}, "Where was it lost?"));
  return html("div", { class: "sheet" }, form, result);
}

function drawAccount(trace, account, fork) {
  const both = [account, account.winner].filter(Boolean);
  const scores = both.map((each) => ({ place: each.place, ...each.scores }));
  const names = [...new Set(scores.toReversed().flatMap(Object.keys))];
  const rows = names.map((name) => [[name, html("small", {}, account.glossary.scores[name])], ...scores.map((each) => figure(name, each[name]))]);
  const stages = Object.entries(account.glossary.stages).map(([stage, meaning]) => [html("dt", {}, stage), html("dd", {}, meaning)]);
  return [
    html("p", { class: "stage" }, html("b", {}, `${account.answer}: ${account.stage}. `), account.meaning, " ", account.advice),
    account.notes.filter((note) => note !== trace.note).map(warning),
    fork && drawFixes(account, fork),
    html("div", { class: "parses" }, both.map(drawParse)),
    table(["Score", ...both.map(({ answer }) => answer)], rows, { class: "figures" }),
    html("details", {}, html("summary", {}, "The stages, in order"), html("dl", {}, stages)),
  ];
}

function figure(name, value) {
  if (value == null) return "–";
  return name === "confidence" ? percent(value) : value.toLocaleString("en", { maximumFractionDigits: 1 });
}

function drawParse({ answer, parse, reading, hints }, index) {
  const clue = parse.definition.split(/[{}]/).map((text, place) => (place % 2 ? html("span", { class: "definition" }, text) : text));
  return html(
    "div",
    {},
    html("h3", {}, index ? `${answer}, the winner` : answer),
    html("p", { class: "surface" }, clue),
    html("p", {}, html("code", {}, parse.notation)),
    html("p", {}, reading),
    hints.map((hint) => html("p", { class: "failure" }, `The verifier: ${hint}`)),
  );
}

function drawFixes({ answer, stage, proof, unknown }, fork) {
  const button = (label, edits) => html("button", { onclick: () => fork(edits) }, label);
  return html(
    "div",
    { class: "buttons" },
    button("Teach what it lacks…", { words: [...(stage === "not in the vocabulary" || !unknown.length ? [answer] : []), ...unknown].join("\n") }),
    stage !== "first" && button("Make it the candidate…", { candidate: answer }),
    button("Edit its proof…", { candidate: answer, proof }),
  );
}
