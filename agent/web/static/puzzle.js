// The puzzle view. Every action is for the puzzle that was on show when it was asked for.

import { call, oneAtATime, stream } from "./api.js";
import { ANSWER, RUNGS, drawCard, markedClue } from "./card.js";
import { byId, complain, fill, html } from "./dom.js";
import { EMPTY, Grid } from "./grid.js";
import { hold, save, unsaved } from "./letters.js";
import { offerOpening } from "./puzzle-files.js";

const PAUSE = 250; // milliseconds, after typing or between looks at a solve that is running
const inTurn = oneAtATime();
const hasKeyboard = () => matchMedia("(hover: hover)").matches;
const titleOf = ({ title }) => title || "Untitled";
let puzzle, grid, clueButtons, nextRefresh;
let isCounting; // whether the line under the grid has the count or a solve's progress, and not a report
let drawn = {}; // the entry on show, so that typing does not redraw its card, and fold its proof away

/** Each tab has its own puzzle. A new tab starts with the one last opened. */
export function showPuzzle(asked) {
  return inTurn(async () => {
    const stored = await call("GET", "puzzles");
    const wanted = [asked, sessionStorage.puzzle, localStorage.puzzle, stored[0]?.id];
    const id = wanted.find((each) => stored.some(({ id }) => id === each));
    if (!id) {
      for (const storage of [sessionStorage, localStorage]) storage.removeItem("puzzle");
      puzzle = null;
      return offerOpening(true, false);
    }
    await save(id);
    const view = await call("GET", `puzzles/${id}`);
    fill(byId("puzzles"), stored.map((each) => html("option", { value: each.id }, titleOf(each))));
    byId("switcher").hidden = stored.length < 2;
    sessionStorage.puzzle = localStorage.puzzle = byId("puzzles").value = id;
    if (!byId("puzzle").hidden) history.replaceState(null, "", `#puzzle/${id}`);
    offerOpening(false);
    lay(view);
  });
}

function lay(view) {
  puzzle = view;
  drawn = {};
  byId("title").textContent = titleOf(view);
  byId("byline").textContent = view.author;
  byId("instructions").textContent = view.instructions;
  byId("flaws").textContent = view.warnings.join(" ");
  byId("download").href = `api/puzzles/${view.id}/ipuz`;
  byId("download").hidden = !view.has_grid;
  grid = new Grid(byId("grid"), view, { write, select, hint, leave: () => byId("check").focus() });
  listClues(view.entries);
  grid.select(Math.min(Number(localStorage[`entry ${view.id}`] ?? 0), view.entries.length - 1));
  update(view);
  count();
  if (hasKeyboard()) grid.focus();
}

/** Every light is listed: a linked clue's later ones say where to look. */
function listClues(entries) {
  clueButtons = entries.flatMap((entry, index) => {
    const [first] = entry.lights;
    const numbers = entry.lights.map(({ number }) => number).join(", ");
    return entry.lights.map((light, part) => {
      const onclick = () => {
        grid.select(index, entry.lights.slice(0, part).flatMap(({ cells }) => cells).length);
        grid.focus();
        byId("frame").scrollIntoView({ block: "nearest" });
      };
      const text = part ? `See ${first.number} ${first.direction}` : `${entry.clue}\u00a0(${entry.enumeration})`;
      const button = html("button", { onclick }, html("b", {}, part ? light.number : numbers), html("span", {}, text));
      return { button, index, light };
    });
  });
  const inOrder = clueButtons.toSorted(({ light: a }, { light: b }) => a.cells[0][0] - b.cells[0][0] || a.cells[0][1] - b.cells[0][1]);
  for (const direction of ["across", "down"]) {
    const going = inOrder.filter(({ light }) => light.direction === direction);
    fill(byId(direction), going.map(({ button }) => html("li", {}, button)));
  }
}

function update(view) {
  puzzle = { solving: puzzle.solving, ...view };
  const hands = new Map([...view.inked.map((cell) => [`${cell}`, "inked"]), ...view.guessed.map((cell) => [`${cell}`, "guessed"])]);
  const waiting = unsaved(view.id);
  view.rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      const cell = `${y},${x}`;
      if (cell in waiting) grid.show(cell, waiting[cell]);
      else grid.show(cell, letter === EMPTY ? "" : letter, hands.get(cell));
    }),
  );
  grid.describe();
  select(grid.index);
  markLists();
  byId("solve-all").disabled = Boolean(puzzle.solving);
  if (puzzle.solving) refreshSoon();
}

function markLists() {
  for (const { button, index } of clueButtons) {
    const isGuess = puzzle.entries[index].guess && grid.isFull(index);
    button.classList.toggle("guess", isGuess);
    button.classList.toggle("done", grid.isFull(index) && !isGuess);
  }
}

function count() {
  const { entries, solving } = puzzle;
  isCounting = true;
  const guesses = entries.filter(({ guess }) => guess).length;
  const filled = `${entries.filter((_, index) => grid.isFull(index)).length} of ${entries.length} filled in`;
  byId("progress").textContent = solving
    ? `${solving.step}${solving.total ? `: ${solving.done} of ${solving.total}` : "…"}`
    : `${filled}${guesses ? `, ${guesses} by guessing (dotted)` : ""}`;
}

function select(index) {
  const { card, label, trace } = puzzle.entries[index];
  const before = drawn;
  drawn = { index, card: JSON.stringify([card, trace]) };
  if (index === before.index && drawn.card === before.card) return;
  byId("label").textContent = label;
  byId("hint").textContent = card.level ? "Next hint" : "Hint";
  byId("hint").disabled = card.level >= RUNGS.length;
  fill(byId("entry-card"), drawCard(card, trace, true));
  fill(byId("clue-bar"), html("b", {}, label), html("span", {}, markedClue(card)));
  byId("verdict").textContent = "";
  if (index === before.index) return;
  localStorage[`entry ${puzzle.id}`] = index;
  for (const each of clueButtons) each.button.ariaCurrent = each.index === index ? "true" : null;
  const { button } = clueButtons.find((each) => each.index === index);
  const list = button.closest("ol");
  if (list.scrollHeight > list.clientHeight) button.scrollIntoView({ block: "nearest" });
}

function write(cell, letter) {
  const { id } = puzzle;
  hold(id, { ...unsaved(id), [cell]: letter });
  byId("verdict").textContent = "";
  markLists();
  count();
  inTurn(async () => (await save(id)) && complain(null));
  refreshSoon();
}

/** Letters change the hints of their crossers; and so may the chat, another tab, or a solve that is running. */
function refreshSoon() {
  const { id } = puzzle;
  clearTimeout(nextRefresh);
  nextRefresh = setTimeout(() => id === puzzle?.id && refresh(id), PAUSE);
}

/** By default the count is brought up to date, and any other report is left to be read. */
function refresh(id, show = () => isCounting && count()) {
  return exchange(id, (path) => call("GET", path), show);
}

/** Sends a request about a puzzle once the server has every letter, and shows what comes back if it is still open. */
function exchange(id, request, show) {
  return inTurn(async () => {
    await save(id);
    const view = await request(`puzzles/${id}`);
    if (!view || id !== puzzle?.id) return;
    update(view);
    show(view);
  });
}

async function ask(request, show) {
  if (hasKeyboard()) grid.focus();
  complain(null);
  byId("solving").ariaBusy = true;
  await exchange(puzzle.id, request, show);
  byId("solving").ariaBusy = null;
}

function askOfEntry(action, body) {
  const { index } = grid;
  return ask(
    (path) => call("POST", `${path}/entries/${index}/${action}`, body),
    (view) => {
      count();
      if (action === "check") grid.markChecked(view, index);
      if (index !== grid.index) return;
      const { answer, level } = view.entries[index].card;
      const isOnCard = action === "hint" && level >= body.level;
      byId("verdict").textContent = isOnCard ? "" : view.message.replace(answer?.explanation, "");
      // On a phone the news would be below the fold. If all cannot be shown, the latest wins.
      byId("entry").scrollIntoView({ block: "nearest" });
      const news = isOnCard ? byId("entry-card").querySelector(".explanation, dd:last-of-type") : byId("verdict");
      news?.scrollIntoView({ block: "nearest" });
    },
  );
}

function hint() {
  const { level } = puzzle.entries[grid.index].card;
  if (level < RUNGS.length) askOfEntry("hint", { level: level + 1 });
}

function report({ message }) {
  isCounting = false;
  byId("progress").textContent = message;
  byId("progress").scrollIntoView({ block: "nearest" });
}

/** It runs beside the queue, so that the user can type, or turn to another puzzle, meanwhile. */
async function solveAll() {
  const { id } = puzzle;
  const onProgress = (solving) => {
    if (id !== puzzle?.id) return;
    puzzle.solving = solving;
    byId("solve-all").disabled = true;
    count();
  };
  complain(null);
  onProgress({ step: "Starting" });
  byId("progress").scrollIntoView({ block: "nearest" });
  let result;
  try {
    await inTurn(() => save(id));
    await save(id); // the queue has shown any failure, but this must stop at one
    result = await stream(`puzzles/${id}/solve`, undefined, onProgress);
  } catch (error) {
    if (id === puzzle?.id) complain(error);
  }
  if (id !== puzzle?.id) return;
  puzzle.solving = null;
  byId("solve-all").disabled = false;
  if (!result) count();
  refresh(id, () => (result ? report(result) : count()));
}

async function remove() {
  const { id } = puzzle;
  if (!confirm(`Delete “${titleOf(puzzle)}” and your letters in it?`)) return;
  await inTurn(async () => {
    await call("DELETE", `puzzles/${id}`);
    hold(id, {});
    localStorage.removeItem(`entry ${id}`);
    if (id === puzzle?.id) puzzle = null;
  });
  showPuzzle();
}

byId("hint").onclick = hint;
byId("reveal").onclick = () => askOfEntry("hint", { level: ANSWER });
byId("check").onclick = () => askOfEntry("check");
byId("check-all").onclick = () =>
  ask(
    (path) => call("POST", `${path}/check`),
    (view) => {
      grid.markChecked(view);
      report(view);
    },
  );
byId("take-back").onclick = () => ask((path) => call("DELETE", `${path}/ink`), report);
byId("solve-all").onclick = () => confirm(`Fill in every empty square of “${titleOf(puzzle)}”?`) && solveAll();
byId("download").onclick = (event) => {
  event.preventDefault();
  ask(async (path) => html("a", { href: `api/${path}/ipuz`, download: "" }).click());
};
byId("remove").onclick = remove;
byId("puzzles").onchange = ({ target }) => (location.hash = `puzzle/${target.value}`);
addEventListener("click", ({ target }) => target.closest("#more summary") || (byId("more").open = false));
addEventListener("focus", () => puzzle && !byId("puzzle").hidden && refreshSoon());
