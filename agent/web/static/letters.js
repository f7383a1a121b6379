// Letters wait in localStorage until the server has them, so that none is lost while it is down.

import { call } from "./api.js";

export const unsaved = (id) => JSON.parse(localStorage[`unsaved ${id}`] ?? "{}");

export function hold(id, letters) {
  if (Object.keys(letters).length) localStorage[`unsaved ${id}`] = JSON.stringify(letters);
  else localStorage.removeItem(`unsaved ${id}`);
}

/** Says whether there was anything to send. */
export async function save(id) {
  const sent = unsaved(id);
  const letters = Object.entries(sent).map(([cell, letter]) => {
    const [row, column] = cell.split(",").map(Number);
    return { row, column, letter };
  });
  if (!letters.length) return false;
  await call("PUT", `puzzles/${id}/letters`, { letters });
  hold(id, Object.fromEntries(Object.entries(unsaved(id)).filter(([cell, letter]) => sent[cell] !== letter)));
  return true;
}
