// Switches between the views, and between light and dark.

import { showChat } from "./chat.js";
import { byId, complain } from "./dom.js";
import { showPuzzle } from "./puzzle.js";
import { showRuns } from "./runs.js";
import { showTraces } from "./traces.js";

const VIEWS = { chat: showChat, puzzle: showPuzzle, traces: showTraces, runs: showRuns };

function route() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const view = Object.hasOwn(VIEWS, asked) ? asked : "chat";
  for (const name of Object.keys(VIEWS)) {
    byId(name).hidden = name !== view;
    document.querySelector(`header nav a[href="#${name}"]`).ariaCurrent = name === view ? "page" : null;
  }
  complain(null);
  VIEWS[view](detail);
}

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
byId("theme").onclick = () => {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
};

byId("alert").onclick = () => complain(null);
addEventListener("unhandledrejection", (event) => complain(event.reason));
addEventListener("hashchange", route);
route();
