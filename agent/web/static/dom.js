// Everything reaches the page through `append`, which never reads a string as markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children, skipping those that a failed condition left as null or false. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export function complain(error) {
  const alert = byId("alert");
  alert.textContent = error ? error.message[0].toUpperCase() + error.message.slice(1) : "";
  alert.hidden = !error;
}

export const percent = (share) => (share >= 0.995 ? ">99%" : share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
