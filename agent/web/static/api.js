// Calls to the JSON API. Each throws an Error whose message is fit to show.

import { complain } from "./dom.js";

export async function call(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json();
}

/** One page of a list, and the length of the whole. */
export async function callForPage(path) {
  const response = await request("GET", path);
  return { rows: await response.json(), total: Number(response.headers.get("X-Total-Count")) };
}

/** Posts to a route that answers in JSON Lines. Passes on each event, and returns the result. */
export async function stream(path, body, onEvent) {
  const reader = (await request("POST", path, body)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.error) throw new Error(event.error);
      if (event.result) return event.result;
      onEvent(event);
    }
  }
  throw new Error("The server stopped before it had finished.");
}

/** Gives a function that runs work in the order asked for, so that replies cannot overtake each other. */
export function oneAtATime() {
  let queue = Promise.resolve();
  return (work) => (queue = queue.then(work).catch(complain));
}

async function request(method, path, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const options = isJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(`api/${path}`, { method, ...options }).catch(() => {
    throw new Error("Cluewright is not answering. Is `cluewright serve` still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? response.statusText);
}
