// Forks a trace with an edit, and shows what a fork changed.

import { call } from "./api.js";
import { fill, html, percent } from "./dom.js";
import { address, block, panel, readAddress, table } from "./inspect.js";

const PRESETS = ["offline", "hybrid", "paper"];
const ENGINE_SETTINGS = ["preset", "effort", "rewrites"]; // the rest concern language models

/** Gives the form, and a function that opens it with these edits filled in. */
export function forkForm(trace) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const steps = trace.steps.map(({ number, node }) => html("option", { value: number }, `${number} ${node}`));
  const taught = trace.origin?.edits.words ?? []; // a fork of this fork starts with them
  const fields = {
    step: html("select", {}, html("option", { value: "" }, "default"), steps),
    candidate: html("input", plain),
    words: html("textarea", { ...plain, rows: 2, placeholder: "WORD, or phrase: WORD, one a line" }, taught.join("\n")),
    proof: html("textarea", { ...plain, rows: 2, placeholder: "def proof(…):" }),
  };
  const settings = Object.entries(trace.editable).map(([name, value]) => settingField(name, value));
  const outcome = html("div", { "aria-live": "polite" });
  const show = panel(outcome, "Forking…");
  const submit = html("button", { class: "primary" }, "Fork");

  async function send(allow_calls) {
    const { step, candidate, words, proof } = Object.fromEntries(Object.entries(fields).map(([name, { value }]) => [name, value.trim() ? value : null]));
    const body = {
      step,
      candidate,
      proof,
      words: words?.split("\n").filter((line) => line.trim()) ?? [],
      settings: Object.fromEntries(settings.map(({ name, read }) => [name, read()])),
      allow_calls,
    };
    submit.disabled = true;
    await show(async () => {
      const made = await call("POST", `traces/${encodeURIComponent(trace.name)}/replay`, body);
      if (made.would_call) {
        return html("div", { class: "warning buttons" }, made.would_call, html("button", { type: "button", onclick: () => send(true) }, "Call the model and fork"));
      }
      const answer = readAddress(location.hash.split("/")[1])[1].get("answer") ?? "";
      if (form.checkVisibility()) location.hash = address("traces", made.trace, { answer });
      return html("a", { href: address("traces", made.trace) }, "Open the fork");
    });
    submit.disabled = false;
  }

  function refresh() {
    const isOffline = settings.find(({ name }) => name === "preset").read() === "offline";
    for (const { name, element } of settings) element.hidden = isOffline && !ENGINE_SETTINGS.includes(name);
    fill(outcome); // leave to call a model was for the form as it stood
  }

  const onsubmit = (event) => {
    event.preventDefault();
    send(false);
  };
  const labelled = (text, field, width) => html("label", { class: width }, text, field);
  const form = html(
    "form",
    { class: "fork", onsubmit, oninput: refresh },
    labelled("From step", fields.step),
    labelled("Only candidate", fields.candidate),
    settings.map(({ element }) => element),
    labelled("Words to teach, for this fork alone", fields.words, "wide"),
    labelled("Proof", fields.proof, "wide"),
    html("div", { class: "wide" }, submit, outcome),
  );
  refresh();
  const element = html("details", { class: "sheet", id: "fork" }, html("summary", {}, "Fork with an edit"), form);

  function prepare(edits) {
    for (const [name, field] of Object.entries(fields)) field.value = edits[name] ?? "";
    fields.words.value = [...taught, edits.words].filter(Boolean).join("\n");
    refresh();
    element.open = true;
    element.scrollIntoView({ block: "nearest" });
    fields[["proof", "words", "candidate", "step"].find((name) => edits[name])].focus();
  }
  return { element, prepare };
}

function settingField(name, value) {
  const input =
    name === "preset"
      ? html("select", {}, [...new Set([...PRESETS, value])].map((preset) => html("option", { selected: preset === value }, preset)))
      : html("input", typeof value === "boolean" ? { type: "checkbox", checked: value } : { type: "number", step: "any", value });
  const read = () => (input.type === "checkbox" ? input.checked : input.type !== "number" ? input.value : input.value === "" ? null : input.valueAsNumber);
  return { name, read, element: html("label", {}, name, input) };
}

export function drawChanges({ forked_from: from, origin, result }, expected) {
  const parent = origin?.trace ?? from.split(" ")[0];
  const { candidate, words, proof, settings = {} } = origin?.edits ?? {};
  const shown = (value) => (typeof value === "object" ? JSON.stringify(value) : value);
  const edits = [
    candidate && `${candidate} as the only candidate`,
    words && `“${words.join("”, “")}” taught`,
    proof && "an edited proof",
    ...Object.entries(settings).map(([name, [before, after]]) => `${name} ${shown(before)} → ${shown(after)}`),
  ].filter(Boolean);
  const cells = (each) => (each ? [each.answer ?? "none", percent(each.confidence), each.proved ? "yes" : ["assumed", "partial"].includes(each.verdict) ? `no (${each.verdict})` : "no"] : ["stopped", "–", "–"]);
  const [before, after] = [cells(origin?.result), cells(result)];
  const marked = after.map((cell, column) => (cell === before[column] ? cell : html("mark", {}, cell)));
  return html(
    "div",
    { class: "sheet", id: "changes" },
    html("p", {}, "Fork of ", html("a", { href: address("traces", parent, { answer: expected ?? "" }) }, parent), from.slice(parent.length), edits.length > 0 && `, with ${new Intl.ListFormat("en-GB").format(edits)}`, "."),
    origin && table(["", "Answer", "Confidence", "Proved"], [["Before", ...before], ["After", ...marked]]),
    origin && before.join() === after.join() && html("p", {}, "The result did not change."),
    proof && html("details", {}, html("summary", {}, "The edited proof"), block("Proof", proof)[1]),
  );
}
