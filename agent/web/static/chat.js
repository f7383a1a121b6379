// The chat view.

import { call, oneAtATime, stream } from "./api.js";
import { ANSWER, RUNGS, drawCard } from "./card.js";
import { byId, complain, fill, html } from "./dom.js";

const box = byId("message");
let turns = [];
let shown; // this chat's name, title and time, once it has a turn
let recalled = 0; // how many messages back the up arrow has gone
const inTurn = oneAtATime();

const newName = () => `web-${new Date().toISOString().slice(0, 10)}-${crypto.randomUUID().slice(0, 4)}`;
const path = (name) => `chats/${encodeURIComponent(name)}`;
const clueOf = (card) => card?.spans.map((span) => span.text).join("");

/** Each tab keeps its own chat. A new tab starts on the one last used. */
export async function showChat() {
  const name = (sessionStorage.chat ??= localStorage.chat ??= newName());
  if (matchMedia("(hover: hover)").matches) box.focus();
  await inTurn(async () => {
    await listChats();
    turns = await call("GET", path(name));
    fill(byId("turns"));
    turns.forEach((turn) => settle(open(turn.message), turn));
    offerNext();
  });
}

async function listChats() {
  const chats = await call("GET", "chats?details=true");
  shown = chats.find((chat) => chat.name === sessionStorage.chat);
  const option = (chat) => html("option", { value: chat.name }, `${chat.title} · ${when(chat.updated)}`);
  fill(byId("chats"), !shown && html("option", { value: sessionStorage.chat }, "New chat"), chats.map(option));
  byId("chats").value = sessionStorage.chat;
  byId("chats").hidden = chats.length === 0;
  byId("rename-chat").hidden = byId("delete-chat").hidden = !shown;
}

function when(seconds) {
  const date = new Date(seconds * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, { timeStyle: "short", ...(isToday ? {} : { dateStyle: "medium" }) });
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
  const name = (localStorage.chat = sessionStorage.chat);
  return inTurn(async () => {
    complain(null);
    byId("welcome").hidden = true;
    const element = open(message);
    element.ariaBusy = true;
    scrollDown();
    const puzzle = sessionStorage.puzzle ?? localStorage.puzzle;
    const body = { message, hints_first: byId("hints-first").checked, puzzle };
    try {
      const turn = await stream(`${path(name)}/stream`, body, (event) => {
        element.lastChild.append(event.text ?? html("span", { class: "tool" }, event.tool.replaceAll("_", " ")));
        scrollDown();
      });
      turns.push(turn);
      settle(element, turn);
      element.ariaBusy = null;
      if (turn.puzzle) sessionStorage.puzzle = localStorage.puzzle = turn.puzzle;
    } catch (error) {
      element.remove();
      box.value ||= message;
      complain(error);
    }
    offerNext();
    if (element.isConnected) await listChats();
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
  sessionStorage.chat = localStorage.chat = name;
  showChat();
}

for (const example of byId("examples").children) example.onclick = () => send(example.textContent);
byId("new-chat").onclick = () => switchTo(newName());
byId("rename-chat").onclick = async () => {
  const title = prompt("Title of this chat", shown.title);
  if (title === null) return;
  await call("PATCH", path(shown.name), { title });
  await listChats();
};
byId("delete-chat").onclick = async () => {
  if (!confirm(`Delete “${shown.title}”? This cannot be undone.`)) return;
  await call("DELETE", path(shown.name));
  switchTo(newName());
};
byId("chats").onchange = ({ target }) => switchTo(target.value);
byId("hints-first").checked = localStorage.hintsFirst !== "false";
byId("hints-first").onchange = ({ target }) => (localStorage.hintsFirst = target.checked);
