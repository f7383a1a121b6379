// A crossword grid that can be typed into. It knows nothing of the server.

import { fill, html } from "./dom.js";

const BLOCK = "#";
const HIDDEN = " ";
export const EMPTY = "?";
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
// Phone keyboards send no key events, so the input always holds a space: it is there to be deleted.
const RESTING = " ";

export class Grid {
  // What the word now being composed has written: each letter, where, and over what. A move to elsewhere fixes them.
  #composed = [];
  #fixed = 0;

  /** `on` has write(cell, letter), select(index), hint() and leave(). A cell is named "row,column". */
  constructor(element, puzzle, on) {
    this.on = on;
    this.squares = new Map();
    this.entries = puzzle.entries.map((entry) => ({
      ...entry,
      places: entry.lights.flatMap(({ cells, direction }) =>
        cells.map((cell) => ({ cell: `${cell}`, direction: puzzle.has_grid ? direction : "across" })),
      ),
    }));
    this.input = html("input", { autocomplete: "off", autocapitalize: "characters", autocorrect: "off", spellcheck: "false" });
    this.input.value = RESTING;
    this.input.onkeydown = (event) => this.#press(event);
    this.input.oninput = (event) => this.#read(event.isComposing);
    this.input.addEventListener("compositionend", () => this.#read(false));
    element.classList.toggle("loose", !puzzle.has_grid);
    element.style.setProperty("--columns", puzzle.rows[0].length);
    element.style.setProperty("--rows", puzzle.has_grid ? puzzle.rows.length : 1);
    fill(element, puzzle.rows.map((row, y) => [...row].map((sign, x) => this.#square(sign, `${y},${x}`))), this.input);
    this.#mark(puzzle);
  }

  get entry() {
    return this.entries[this.index];
  }

  letter(cell) {
    return this.squares.get(cell).firstChild.textContent;
  }

  isFull(index) {
    return this.entries[index].places.every(({ cell }) => this.letter(cell));
  }

  /** `hand` is "inked" or "guessed" for a letter that is not the user's. */
  show(cell, letter, hand) {
    const square = this.squares.get(cell);
    if (!square) return;
    if (letter !== this.letter(cell)) {
      square.classList.remove("wrong");
      // A doubt is about a whole entry, so any change to that ends it.
      for (const { places } of this.#through(cell)) this.#clear(places, "doubted");
    }
    square.firstChild.textContent = letter;
    square.classList.toggle("inked", Boolean(hand));
    square.classList.toggle("guessed", hand === "guessed");
  }

  /** The marks of a check replace any earlier ones, in the entry that was checked or else in all. */
  markChecked({ wrong, doubted }, index) {
    for (const { places } of index == null ? this.entries : [this.entries[index]]) this.#clear(places, "wrong", "doubted");
    for (const cell of wrong) this.squares.get(`${cell}`).classList.add("wrong");
    for (const cell of doubted) this.squares.get(`${cell}`).classList.add("doubted");
  }

  select(index, place = 0) {
    this.#fixed = this.#composed.length;
    this.isTyping = false;
    this.#moveTo(index, place);
  }

  focus() {
    this.input.focus({ preventScroll: true });
  }

  /** After letters have changed, for a screen reader. */
  describe() {
    const { places, label, clue, enumeration } = this.entry;
    const letters = places.map(({ cell }) => this.letter(cell) || "blank").join(" ");
    this.input.ariaLabel = `${label}: ${clue} (${enumeration}). ${letters}. Square ${this.place + 1}.`;
  }

  #moveTo(index, place) {
    this.index = index;
    this.place = place;
    const { places } = this.entry;
    const lit = new Set(places.map(({ cell }) => cell));
    for (const [cell, square] of this.squares) {
      square.classList.toggle("lit", lit.has(cell));
      square.classList.toggle("cursor", cell === places[place].cell);
    }
    const [row, column] = places[place].cell.split(",");
    this.input.style.setProperty("--row", row);
    this.input.style.setProperty("--column", column);
    this.describe();
    this.on.select(index);
  }

  #through(cell) {
    return this.entries.filter(({ places }) => places.some((place) => place.cell === cell));
  }

  #clear(places, ...marks) {
    for (const { cell } of places) this.squares.get(cell).classList.remove(...marks);
  }

  #square(sign, cell) {
    if (sign === BLOCK || sign === HIDDEN) return html("div", { class: sign === BLOCK ? "block" : "void" });
    const onclick = () => {
      const isSecondClick = cell === this.entry.places[this.place].cell && document.activeElement === this.input;
      this.#goTo(cell, isSecondClick ? this.#otherWay() : this.#wayFrom(cell));
      this.focus();
    };
    const onmousedown = (event) => event.preventDefault();
    this.squares.set(cell, html("div", { class: "square", "data-cell": cell, onclick, onmousedown }, html("b")));
    return this.squares.get(cell);
  }

  /** Numbers, bars, circles, shading, and the breaks between an answer's words. */
  #mark(puzzle) {
    for (const cell of puzzle.circles) this.squares.get(`${cell}`)?.append(html("i", { class: "circle" }));
    for (const [cell, colour] of puzzle.shades) this.squares.get(`${cell}`)?.style.setProperty("--shading", `#${colour}`);
    for (const [cell, direction] of puzzle.bars) this.squares.get(`${cell}`)?.classList.add(`bar-${direction}`);
    for (const { lights, places, card } of this.entries) {
      for (const { number, cells } of lights) this.squares.get(`${cells[0]}`).dataset.number = number;
      const lastCells = lights.map(({ cells }) => `${cells.at(-1)}`);
      card.squares.forEach(({ after }, place) => {
        const { cell, direction } = places[place];
        if (/[ -]/.test(after) && !lastCells.includes(cell)) this.squares.get(cell).classList.add(`break-${direction}`);
      });
    }
  }

  #way() {
    return this.entry.places[this.place].direction;
  }

  #otherWay() {
    return this.#way() === "across" ? "down" : "across";
  }

  /** A space typed between an answer's words is part of typing it, and no request to turn. */
  #isAtWordBreak() {
    return this.isTyping && Boolean(this.entry.card.squares[this.place - 1]?.after);
  }

  /** A click on a number means the light that it numbers. */
  #wayFrom(cell) {
    const starting = this.entries.flatMap(({ lights }) => lights).filter(({ cells }) => `${cells[0]}` === cell);
    const isInEntry = this.entry.places.some((place) => place.cell === cell);
    return starting.length === 1 && !isInEntry ? starting[0].direction : this.#way();
  }

  #goTo(cell, direction) {
    const through = this.entries.flatMap(({ places }, index) =>
      places.flatMap((each, place) => (each.cell === cell ? [{ index, place, direction: each.direction }] : [])),
    );
    const chosen = through.find((each) => each.direction === direction) ?? through[0];
    if (chosen) this.select(chosen.index, chosen.place);
    return Boolean(chosen);
  }

  #press(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const { cell } = this.entry.places[this.place];
    const nextClue = () => this.#nextClue(event.shiftKey ? -1 : 1);
    const act = {
      Backspace: () => this.#rubOut(),
      Delete: () => this.#write(""),
      Tab: nextClue,
      Enter: nextClue,
      " ": () => this.#isAtWordBreak() || this.#goTo(cell, this.#otherWay()),
      Home: () => this.select(this.index, 0),
      End: () => this.select(this.index, this.entry.places.length - 1),
      "?": () => this.on.hint(),
      Escape: () => this.on.leave(),
    }[event.key];
    if (!act && !ARROWS[event.key]) return;
    event.preventDefault();
    if (act) act();
    else this.#move(cell, ARROWS[event.key]);
  }

  /** A phone's keyboard composes a word, and may change it until it is committed. It is shown as it stands. */
  #read(isComposing) {
    const typed = this.input.value;
    const letters = [...typed.normalize("NFKD").toUpperCase().replace(/[^A-Z]/g, "")];
    if (!typed && !isComposing && !this.#composed.length) this.#rubOut();
    const changed = this.#composed.findIndex(({ letter }, at) => at >= this.#fixed && letter !== letters[at]);
    for (const { index, place, before } of changed < 0 ? [] : this.#composed.splice(changed).reverse()) {
      this.#moveTo(index, place);
      this.#write(before);
    }
    for (const letter of letters.slice(this.#composed.length)) {
      const { index, place } = this;
      this.#composed.push({ letter, index, place, before: this.letter(this.entry.places[place].cell) });
      this.#write(letter, 1);
    }
    if (isComposing) return;
    this.input.value = RESTING;
    this.#composed = [];
    this.#fixed = 0;
  }

  #write(letter, step = 0) {
    const { cell } = this.entry.places[this.place];
    this.show(cell, letter);
    this.on.write(cell, letter);
    this.#moveTo(this.index, Math.min(this.place + step, this.entry.places.length - 1));
    this.isTyping = step > 0;
    this.squares.get(this.entry.places[this.place].cell).scrollIntoView({ block: "nearest" });
  }

  #rubOut() {
    if (!this.letter(this.entry.places[this.place].cell)) this.place = Math.max(0, this.place - 1);
    this.#write("");
  }

  /** Steps over blocks, to the next square that belongs to a light. */
  #move(cell, [down, across]) {
    const [row, column] = cell.split(",").map(Number);
    for (let step = 1; step <= this.squares.size; step++) {
      if (this.#goTo(`${row + down * step},${column + across * step}`, down ? "down" : "across")) return;
    }
  }

  /** Skips finished entries, while there are others. */
  #nextClue(step) {
    const count = this.entries.length;
    const ahead = this.entries.map((_, distance) => (this.index + step * (distance + 1) + count) % count);
    this.select(ahead.find((index) => !this.isFull(index)) ?? ahead[0]);
  }
}
