// What the traces and runs views share.

import { fill, html } from "./dom.js";

export const duration = (seconds) => (seconds < 1 ? `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${seconds.toFixed(1)} s`);

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const joined = (...parts) => parts.flat().filter(Boolean).join(" · ");

export const warning = (text) => (text ? html("p", { class: "warning" }, text) : null);

export const block = (title, text) => (text ? [html("h4", {}, title), html("pre", { tabindex: 0 }, text)] : null);

export const table = (header, rows, attributes) =>
  html(
    "div",
    { class: "scroll" },
    html("table", attributes, html("tr", {}, header.map((cell) => html("th", {}, cell))), rows.map((row) => html("tr", {}, row.map((cell) => html("td", {}, cell))))),
  );

/** A `details` whose content is made when it is first opened. */
export function lazily(attributes, summary, content) {
  const body = html("div");
  const details = html("details", attributes, summary, body);
  details.addEventListener("toggle", () => panel(body)(content), { once: true });
  return details;
}

/** The address of a trace or a run. */
export function address(view, name, query = {}) {
  const given = new URLSearchParams([...new URLSearchParams(query)].filter(([, value]) => value));
  return `#${view}/${encodeURIComponent(name)}${given.size ? `?${given}` : ""}`;
}

export function readAddress(detail = "") {
  const url = new URL(`./${detail}`, "http://page/");
  return [decodeURIComponent(url.pathname.slice(1)), url.searchParams];
}

/** Gives a function that fills an element with what `work` makes, or with its error. Only the latest work counts. */
export function panel(element, meanwhile = "Loading…") {
  let latest;
  return async (work) => {
    const mine = (latest = Symbol());
    fill(element, html("p", { class: "faint waiting" }, meanwhile)).ariaBusy = true;
    let content;
    try {
      content = await work(() => mine === latest);
    } catch (error) {
      content = html("p", { class: "failure", role: "alert" }, error.message[0].toUpperCase() + error.message.slice(1));
    }
    if (mine !== latest) return false;
    fill(element, content).ariaBusy = false;
    return true;
  };
}

/** Fills a list of links and marks the open one. It leaves them be if they are the same, and keeps the focus. */
export function fillList(list, links, open) {
  const focused = list.contains(document.activeElement) && document.activeElement.dataset.name;
  if (links.map((link) => link.textContent + link.hash).join() !== [...list.children].map((link) => link.textContent + link.hash).join()) {
    fill(list, links).scrollTop = 0;
  }
  for (const link of list.children) {
    link.ariaCurrent = link.dataset.name === open ? "true" : null;
    if (link.dataset.name === focused) link.focus({ preventScroll: true });
  }
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}
