// The puzzle view.

import { call, oneAtATime, stream } from "./api.js";
import { ANSWER, RUNGS, drawCard, markedClue } from "./card.js";
import { byId, complain, fill, html } from "./dom.js";
import { EMPTY, Grid } from "./grid.js";

const MOST_PUZZLE_BYTES = 5_000_000;
const inTurn = oneAtATime();
let puzzle, grid, clueButtons;
let drawnCard; // so that typing does not redraw it, and fold its proof away

// Letters wait in localStorage until the server has them, so that none is lost while it is down.
const unsaved = (id) => JSON.parse(localStorage[`unsaved ${id}`] ?? "{}");
const setUnsaved = (id, letters) => (localStorage[`unsaved ${id}`] = JSON.stringify(letters));

export function showPuzzle() {
  return inTurn(async () => {
    const shelf = await call("GET", "puzzles");
    const chosen = shelf.find(({ id }) => id === localStorage.puzzle) ?? shelf[0];
    byId("drop").hidden = Boolean(chosen);
    byId("solving").hidden = !chosen;
    if (!chosen) return localStorage.removeItem("puzzle");
    const options = shelf.map(({ id, title }) => html("option", { value: id }, title || "Untitled"));
    fill(byId("puzzles"), options).hidden = shelf.length < 2;
    localStorage.puzzle = byId("puzzles").value = chosen.id;
    await save(chosen.id);
    lay(await call("GET", `puzzles/${chosen.id}`));
  });
}

function lay(view) {
  puzzle = view;
  byId("title").textContent = view.title || "Untitled";
  byId("byline").textContent = view.author;
  byId("instructions").textContent = view.instructions;
  byId("download").href = `api/puzzles/${view.id}/ipuz`;
  grid = new Grid(byId("grid"), view, { write, select, hint, leave: () => byId("check").focus() });
  clueButtons = view.entries.map((entry, index) => {
    const onclick = () => {
      grid.select(index);
      grid.focus();
      byId("board").scrollIntoView({ block: "nearest" });
    };
    const numbers = entry.lights.map(({ number }) => number).join(", ");
    return html("button", { onclick }, html("b", {}, numbers), html("span", {}, `${entry.clue}\u00a0(${entry.enumeration})`));
  });
  for (const direction of ["across", "down"]) {
    const buttons = clueButtons.filter((_, index) => view.entries[index].direction === direction);
    fill(byId(direction), buttons.map((button) => html("li", {}, button)));
  }
  grid.select(Number(localStorage[`entry ${view.id}`] ?? 0));
  update(view);
  if (matchMedia("(hover: hover)").matches) grid.focus();
}

function update(view) {
  puzzle = view;
  const inked = new Set(view.inked.map(String));
  view.rows.forEach((row, y) =>
    [...row].forEach((letter, x) => grid.show(`${y},${x}`, letter === EMPTY ? "" : letter, inked.has(`${y},${x}`))),
  );
  for (const [cell, letter] of Object.entries(unsaved(view.id))) grid.show(cell, letter);
  grid.markWrong(view.wrong);
  grid.select(grid.index, grid.place);
  count();
}

function count() {
  const full = clueButtons.filter((button, index) => button.classList.toggle("done", grid.isFull(index))).length;
  byId("progress").textContent = `${full} of ${clueButtons.length} filled in`;
}

function select(index) {
  const { card, label, trace } = puzzle.entries[index];
  if (card === drawnCard) return;
  drawnCard = card;
  localStorage[`entry ${puzzle.id}`] = index;
  byId("label").textContent = label;
  byId("verdict").textContent = "";
  byId("hint").textContent = card.level ? "Next hint" : "Hint";
  byId("hint").disabled = card.level >= RUNGS.length;
  fill(byId("entry-card"), drawCard(card, trace, true));
  fill(byId("clue-bar"), html("b", {}, label), html("span", {}, markedClue(card)));
  clueButtons.forEach((button, each) => (button.ariaCurrent = each === index ? "true" : null));
  const [item, list] = [clueButtons[index], clueButtons[index].closest("ol")];
  if (list.scrollHeight > list.clientHeight) item.scrollIntoView({ block: "nearest" });
}

function write(cell, letter) {
  const { id } = puzzle;
  setUnsaved(id, { ...unsaved(id), [cell]: letter });
  byId("verdict").textContent = "";
  count();
  inTurn(() => save(id));
}

async function save(id) {
  const sent = unsaved(id);
  const letters = Object.entries(sent).map(([cell, letter]) => {
    const [row, column] = cell.split(",").map(Number);
    return { row, column, letter };
  });
  if (!letters.length) return;
  await call("PUT", `puzzles/${id}/letters`, { letters });
  setUnsaved(id, Object.fromEntries(Object.entries(unsaved(id)).filter(([cell, letter]) => sent[cell] !== letter)));
  complain(null);
}

/** Sends a request about the puzzle, once the server has every letter, and shows the puzzle that comes back. */
function ask(request, show = () => {}) {
  const { id } = puzzle;
  if (matchMedia("(hover: hover)").matches) grid.focus();
  return inTurn(async () => {
    complain(null);
    byId("solving").ariaBusy = true;
    try {
      await save(id);
      const view = await request(`puzzles/${id}`);
      if (id !== puzzle.id) return;
      update(view);
      show(view);
    } finally {
      byId("solving").ariaBusy = null;
    }
  });
}

function askOfEntry(action, body) {
  const { index } = grid;
  return ask(
    (path) => call("POST", `${path}/entries/${index}/${action}`, body),
    ({ message, entries }) => {
      const { hints, answer } = entries[index].card;
      const news = action === "hint" && (answer || hints.length) ? "" : message;
      if (index === grid.index) byId("verdict").textContent = news.replace(answer?.explanation, "");
    },
  );
}

function hint() {
  const { level } = puzzle.entries[grid.index].card;
  if (level < RUNGS.length) askOfEntry("hint", { level: level + 1 });
}

const report = ({ message }) => (byId("progress").textContent = message);

async function upload(file) {
  if (!file) return;
  if (file.size > MOST_PUZZLE_BYTES) throw new Error("That file is over the limit of 5 MB.");
  localStorage.puzzle = (await call("POST", "puzzles", file)).id;
  complain(null);
  if (location.hash === "#puzzle") showPuzzle();
  else location.hash = "puzzle";
}

byId("hint").onclick = hint;
byId("reveal").onclick = () => askOfEntry("hint", { level: ANSWER });
byId("check").onclick = () => askOfEntry("check");
byId("check-all").onclick = () => ask((path) => call("POST", `${path}/check`), report);
byId("take-back").onclick = () => ask((path) => call("DELETE", `${path}/ink`), report);
byId("solve-all").onclick = () => {
  const onProgress = ({ step, done, total }) => report({ message: `${step}: ${done} of ${total}` });
  if (confirm("Fill in every empty square?")) ask((path) => stream(`${path}/solve`, undefined, onProgress), report);
};
byId("remove").onclick = async () => {
  if (!confirm("Delete this puzzle and your letters in it?")) return;
  await inTurn(() => call("DELETE", `puzzles/${puzzle.id}`));
  showPuzzle();
};
byId("puzzles").onchange = ({ target }) => {
  localStorage.puzzle = target.value;
  showPuzzle();
};
for (const button of document.querySelectorAll("[data-opens-file]")) button.onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => upload(target.files[0]).finally(() => (target.value = ""));
addEventListener("click", ({ target }) => target.closest("#more summary, #puzzles") || (byId("more").open = false));
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  upload(event.dataTransfer.files[0]);
});
