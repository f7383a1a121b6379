// The ways into the puzzle view: a file that is chosen or dropped, or a list of clues that is pasted.

import { call } from "./api.js";
import { byId, complain } from "./dom.js";

const MOST_PUZZLE_BYTES = 5_000_000;

/** `canCancel` if there is a puzzle to go back to. */
export function offerOpening(isOffered, canCancel) {
  byId("drop").hidden = !isOffered;
  byId("solving").hidden = isOffered;
  byId("cancel-list").hidden = !canCancel;
}

/** Says whether it opened. */
async function upload(blob, name) {
  byId("puzzle").ariaBusy = byId("open-list").disabled = true;
  try {
    if (blob.size > MOST_PUZZLE_BYTES) throw new Error(`Cannot read ${name}: it is over the limit of 5 MB.`);
    const { id } = await call("POST", `puzzles?${new URLSearchParams({ name })}`, blob);
    complain(null);
    if (location.hash === `#puzzle/${id}`) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = `puzzle/${id}`;
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    byId("puzzle").ariaBusy = null;
    byId("open-list").disabled = false;
  }
}

const uploadFile = async (file) => file && upload(file, file.name);

function offerPasting() {
  offerOpening(true, true);
  byId("clue-list").focus();
}

byId("paste").onsubmit = async (event) => {
  event.preventDefault();
  if (await upload(new Blob([byId("clue-list").value]), "the pasted text")) byId("clue-list").value = "";
};
byId("paste-list").onclick = offerPasting;
byId("cancel-list").onclick = () => offerOpening(false);
// Several lines pasted over a grid are a list of clues, and must not be typed into it.
byId("grid").onpaste = (event) => {
  const text = event.clipboardData.getData("text").trim();
  if (!text.includes("\n")) return;
  event.preventDefault();
  byId("clue-list").value = text;
  offerPasting();
};
for (const button of document.querySelectorAll("[data-opens-file]")) button.onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => uploadFile(target.files[0]).finally(() => (target.value = ""));
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  uploadFile(event.dataTransfer.files[0]);
});
