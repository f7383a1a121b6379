// The chat view.

import { call, oneAtATime, stream } from "./api.js";
import { ANSWER, RUNGS, drawCard } from "./card.js";
import { byId, complain, fill, html } from "./dom.js";

const box = byId("message");
let turns = [];
let recalled = 0; // how many messages back the up arrow has gone
const inTurn = oneAtATime();

const newName = () => `web-${new Date().toISOString().slice(0, 10)}-${crypto.randomUUID().slice(0, 4)}`;
const path = () => `chats/${encodeURIComponent(localStorage.chat)}`;
const clueOf = (card) => card?.spans.map((span) => span.text).join("");

export async function showChat() {
  localStorage.chat ??= newName();
  if (matchMedia("(hover: hover)").matches) box.focus();
  await inTurn(async () => {
    const names = new Set([localStorage.chat, ...(await call("GET", "chats"))]);
    fill(byId("chats"), [...names].map((name) => html("option", { value: name }, name))).hidden = names.size < 2;
    turns = await call("GET", path());
    fill(byId("turns"));
    turns.forEach((turn) => settle(open(turn.message), turn));
    offerNext();
  });
}

function open(message) {
  const element = html("article", {}, html("p", { class: "said" }, message), html("p", { class: "reply" }));
  byId("turns").append(element);
  return element;
}

/** A clue is drawn once, at its latest turn, so that a run of hints does not repeat it. */
function settle(element, turn) {
  element.lastChild.textContent = turn.reply;
  element.lastChild.classList.toggle("fixed", /^(def proof|[■A-Z· ]{5,}$)/m.test(turn.reply));
  if (!turn.card) return;
  const previous = [...byId("turns").querySelectorAll(".card")].at(-1);
  if (previous?.dataset.clue === clueOf(turn.card)) previous.remove();
  const card = drawCard(turn.card, turn.trace, false);
  card.dataset.clue = clueOf(turn.card);
  card.classList.add("sheet");
  element.lastChild.before(card);
}

function offerNext() {
  const card = turns.findLast((turn) => turn.card)?.card;
  const hadFocus = byId("follow-ups").contains(document.activeElement);
  const offer = (label, message, kind) => html("button", { class: kind, onclick: () => send(message) }, label);
  const next = RUNGS[card?.level];
  fill(
    byId("follow-ups"),
    // It names its level, so that a double click cannot climb on to the answer.
    next && offer(`Hint: ${next.toLowerCase()}`, `hint ${card.level + 1}`, "primary"),
    card && (card.level < ANSWER ? offer("Show the answer", "I give up") : offer("What else could it be?", "what else?")),
  );
  // Never onto the answer's button: one Enter too many would spoil the clue.
  if (hadFocus) (next ? byId("follow-ups").firstChild : matchMedia("(hover: hover)").matches ? box : null)?.focus();
  byId("welcome").hidden = turns.length > 0;
  scrollDown();
}

function scrollDown() {
  byId("scroller").scrollTop = byId("scroller").scrollHeight;
}

function send(message) {
  return inTurn(async () => {
    complain(null);
    byId("welcome").hidden = true;
    const element = open(message);
    element.ariaBusy = true;
    scrollDown();
    const body = { message, hints_first: byId("hints-first").checked, puzzle: localStorage.puzzle };
    try {
      const turn = await stream(`${path()}/stream`, body, (event) => {
        element.lastChild.append(event.text ?? html("span", { class: "tool" }, event.tool.replaceAll("_", " ")));
        scrollDown();
      });
      turns.push(turn);
      settle(element, turn);
      element.ariaBusy = null;
    } catch (error) {
      element.remove();
      box.value ||= message;
      complain(error);
    }
    offerNext();
  });
}

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  if (box.value.trim()) send(box.value.trim());
  box.value = "";
  recalled = 0;
};

box.onkeydown = (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    byId("composer").requestSubmit();
  }
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const message = (back) => turns[turns.length - back]?.message ?? "";
  if (step && box.value === message(recalled)) {
    event.preventDefault();
    recalled = Math.max(0, Math.min(turns.length, recalled + step));
    box.value = message(recalled);
  }
};

function switchTo(name) {
  localStorage.chat = name;
  showChat();
}

for (const example of byId("examples").children) example.onclick = () => send(example.textContent);
byId("new-chat").onclick = () => switchTo(newName());
byId("chats").onchange = ({ target }) => switchTo(target.value);
byId("hints-first").checked = localStorage.hintsFirst !== "false";
byId("hints-first").onchange = ({ target }) => (localStorage.hintsFirst = target.checked);
