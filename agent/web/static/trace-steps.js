// A trace's steps, each under the attempt that it ran in, with its prompts, replies, proofs and state.

import { call } from "./api.js";
import { html, percent } from "./dom.js";
import { block, counted, duration, joined, lazily } from "./inspect.js";

const MOST_OPEN_ATTEMPTS = 6;
const SPEAKERS = { human: "user", ai: "model" };

/** `fork`, if given, readies the fork form. */
export function drawTimeline(trace, fork) {
  const inside = Map.groupBy(trace.steps, (step) => step.parent);
  const opensAll = inside.size - 1 <= MOST_OPEN_ATTEMPTS;
  // Attempts that ran side by side started in any order.
  const inOrder = (one, other) => one.superstep - other.superstep || one.input?.number - other.input?.number || 0;

  function drawStep(step) {
    const inner = inside.get(step.number) ?? [];
    const replies = [step, ...inner].flatMap(({ requests = [] }) => requests.flatMap((request) => request.replies));
    const failures = replies.filter(({ failure }) => failure);
    const trouble = step.error ?? (failures.length > 0 && `${counted(failures.length, "call")} failed: ${failures[0].failure}`);
    const bar = html("i");
    bar.style.setProperty("--start", step.started / trace.seconds);
    bar.style.setProperty("--length", step.seconds / trace.seconds);
    const summary = html(
      "summary",
      { title: trace.graph.meanings[step.node] },
      html("b", {}, html("span", { class: "faint" }, `${step.number} `), step.node),
      html("span", { class: "gist" }, trouble && html("span", { class: "failure" }, `${trouble} `), gist(step, inner)),
      html("span", { class: "bar" }, bar),
      html("span", { class: "faint" }, duration(step.seconds)),
    );
    const attributes = { "data-node": step.node, "data-step": step.number };
    const own = () => particulars(trace, step, fork);
    if (!inner.length) return html("li", {}, lazily(attributes, summary, own));
    const more = lazily({ class: "more" }, html("summary", {}, "Its wordplay and state"), own);
    return html("li", {}, html("details", { ...attributes, open: opensAll }, summary, html("ol", {}, inner.map(drawStep)), more));
  }

  const element = html("ol", { class: "timeline" }, (inside.get(null) ?? []).toSorted(inOrder).map(drawStep));
  function open(node) {
    for (const step of element.querySelectorAll("[data-node]")) {
      step.open = step.dataset.node === node || step.querySelector(`[data-node="${CSS.escape(node)}"]`) !== null;
    }
    element.querySelector("[open]")?.scrollIntoView({ block: "nearest" });
  }
  return { element, open };
}

const lastDraft = (step) => (step.node === "verify" ? step.output?.attempts?.[0].drafts.at(-1) : null);

const verdict = (draft) => (draft.proved ? "accepted" : draft.asserts_hold ? "refused, though its asserts hold" : "refused");

function gist(step, inner) {
  const [output, draft] = [step.output ?? {}, lastDraft(step)];
  if (step.error) return "";
  if (draft) return joined(verdict(draft), draft.hints[0]);
  if (step.node === "attempt") {
    const drafts = inner.map(lastDraft).filter(Boolean);
    const repeats = inner.filter(({ unchanged }) => unchanged).length;
    return joined(step.input.wordplay.answer, drafts.length ? [verdict(drafts.at(-1)), counted(drafts.length, "draft")] : "no draft", repeats && `${repeats} unchanged`);
  }
  if (step.node === "formalise") return !output.draft ? "gave up" : step.unchanged ? "unchanged: a refused proof again" : step.diff ? "a rewrite" : "a draft";
  if (step.node === "candidates") {
    const best = output.candidates.slice(0, 3).map(({ answer }) => answer).join(", ");
    return joined(output.stage > 0 && `stage ${output.stage + 1}`, best ? `${best}${output.candidates.length > 3 ? ` and ${output.candidates.length - 3} more` : ""}` : "none");
  }
  if (step.node === "wordplay") return joined(output.tried?.at(-1), output.wordplays?.[0]?.wordplay ?? "none found");
  return output.answer ?? step.requests?.at(-1).replies.at(-1)?.text ?? "";
}

const spoken = ({ role, text, tool_calls: calls = [] }) =>
  [`[${SPEAKERS[role] ?? role}]`, text, ...calls.map(({ name, args }) => `${name}(${JSON.stringify(args)})`)].filter(Boolean).join("\n");

/** A prompt opens at its end, which is the part about the clue. */
function drawRequest({ model, messages, whole, replies }) {
  const text = messages.map(spoken).join("\n\n");
  const extent = whole ? counted(text.length, "character") : "cut: only its last turn was recorded";
  const [title, prompt] = block(`Prompt to ${model} (${extent})`, text);
  prompt.classList.add("prompt");
  const drawReply = ({ text, failure, cached }, index) => [
    html("h4", {}, joined(replies.length > 1 ? `Reply ${index + 1}` : "Reply", cached && "from the cache")),
    failure && html("p", { class: "failure" }, `Failed: ${failure}`),
    text !== "" && html("pre", { tabindex: 0 }, text),
  ];
  return [title, prompt, replies.map(drawReply)];
}

function particulars(trace, step, fork) {
  const output = step.output ?? {};
  const state = (title, value) => lazily({}, html("summary", {}, title), async () => html("pre", { tabindex: 0 }, JSON.stringify(await value(), null, 2)));
  const wholeInput = async () => (step.cut ? await call("GET", `traces/${encodeURIComponent(trace.name)}/steps/${step.number}`) : step).input;
  const candidates = output.candidates?.map(({ answer, confidence }, index) => `${`${index + 1}`.padStart(3)}  ${percent(confidence).padStart(4)}  ${answer}`);
  const wordplays = step.node === "attempt" ? [step.input.wordplay] : output.wordplays;
  const proof = output.draft ?? lastDraft(step)?.proof;
  return [
    html("p", { class: "faint" }, trace.graph.meanings[step.node]),
    step.error && html("p", { class: "failure" }, step.error),
    step.requests?.map(drawRequest),
    block("Warnings", [...new Set(output.warnings)].join("\n")),
    step.node === "tools" && block("Tool calls and results", output.exchange?.messages?.map(spoken).join("\n\n")),
    block("Samples", output.samples?.map(({ answer, dropped }) => (dropped ? `${answer} (dropped: ${dropped})` : answer)).join("\n")),
    block(counted(candidates?.length ?? 0, "candidate"), candidates?.join("\n")),
    block("Wordplay", wordplays?.map(({ definition, wordplay }) => `${definition}\n${wordplay}`).join("\n\n")),
    block(step.unchanged ? "Proof, unchanged" : "Proof", proof),
    block("Changes", step.diff),
    block("Hints", lastDraft(step)?.hints.join("\n")),
    state("State it took", wholeInput),
    state("State it gave", () => step.output),
    fork && html("button", { onclick: () => fork({ step: step.number, proof }) }, proof ? "Edit this proof and fork" : "Fork from here"),
  ];
}
