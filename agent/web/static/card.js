// Draws a card: a clue with as much marked on it as has been revealed.

import { html, percent } from "./dom.js";

export const ANSWER = 6;
const UNPROVED = { assumed: "Not proved: sound, with an assumption", partial: "Not proved: partly parsed" };
export const RUNGS = ["Definition", "Device", "Indicators", "Building blocks", "First letter"];
const HUES = 4;

const tie = (piece) => (piece == null ? {} : { "data-piece": piece, "data-hue": piece % HUES });

export function markedClue(card) {
  const spans = card.spans.map((span) => {
    const roles = [span.definition && "definition", span.role].filter(Boolean).join(" ");
    return roles ? html("span", { class: roles, title: roles, ...tie(span.piece) }, span.text) : span.text;
  });
  return [spans, card.enumeration ? html("span", { class: "enumeration" }, `\u00a0(${card.enumeration})`) : null];
}

/** `inFull` adds the hints and the explanation, for a card with no conversation around it. */
export function drawCard(card, trace, inFull) {
  const { answer } = card;
  const element = html(
    "div",
    { class: "card" },
    html("p", { class: "clue" }, markedClue(card)),
    (answer || !inFull) && squares(card),
    inFull && (answer ? html("p", { class: "explanation" }, answer.explanation) : hints(card)),
    html("div", { class: "standing" }, answer ? standing(answer, trace) : !inFull && ladder(card), legend(card)),
    answer?.proof && html("details", {}, html("summary", {}, "Proof"), html("pre", { tabindex: 0 }, answer.proof)),
  );
  element.onpointerover = ({ target }) => {
    const piece = target.closest("[data-piece]")?.dataset.piece;
    for (const each of element.querySelectorAll("[data-piece]")) each.classList.toggle("lit", each.dataset.piece === piece);
  };
  return element;
}

/** The answer's squares, in runs that share a source, each labelled with the words that it came from. */
function squares(card) {
  const runs = [];
  for (const square of card.squares) {
    const last = runs.at(-1)?.at(-1);
    if (last && last.piece === square.piece && !last.after) runs.at(-1).push(square);
    else runs.push([square]);
  }
  const source = (piece) => card.spans.filter((span) => span.piece === piece).map((span) => span.text).join("");
  const spoken = card.answer?.answer ?? card.squares.map((square) => square.letter || "blank").join(" ");
  const element = html(
    "div",
    { class: "squares", role: "img", "aria-label": spoken },
    runs.map((run) => {
      const { piece, after } = run.at(-1);
      return html(
        "span",
        { class: "run", "data-after": after || null, ...tie(piece) },
        html("span", { class: "letters" }, run.map((square) => html("b", {}, square.letter))),
        piece != null && html("small", { title: source(piece) }, source(piece)),
      );
    }),
  );
  element.style.setProperty("--count", card.squares.length + 1);
  return element;
}

function hints(card) {
  const rows = card.hints.map((hint, rung) => [html("dt", {}, RUNGS[rung]), html("dd", {}, hint)]);
  return card.hints.length > 0 && [html("dl", { class: "hints" }, rows), card.doubts !== "" && html("p", { class: "faint" }, card.doubts)];
}

function ladder(card) {
  const rungs = RUNGS.map((name, rung) => html("i", { class: rung < card.level && "taken", title: name }));
  return html("span", { class: "ladder" }, rungs, card.level ? `Hint ${card.level} of ${RUNGS.length}` : "No hints yet");
}

function standing(answer, trace) {
  const verdict = answer.proved ? "✓ Proved" : (UNPROVED[answer.verdict] ?? "Not proved");
  return [
    html("span", { class: answer.proved ? "proved" : "unproved", title: answer.assumptions?.join("; ") }, verdict),
    html("span", {}, `${percent(answer.confidence)} confident`),
    Boolean(trace) && html("a", { href: `#traces/${trace}` }, "Trace"),
  ];
}

function legend(card) {
  const shown = new Set(card.spans.flatMap((span) => [span.definition && "definition", span.role]));
  const keys = ["definition", "indicator", "fodder"].filter((role) => shown.has(role));
  const swatch = (role) => html("span", { class: role, "data-hue": role === "fodder" && "0" }, role);
  return html("span", { class: "legend", "aria-hidden": "true" }, keys.map(swatch));
}
