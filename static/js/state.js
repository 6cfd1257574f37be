// What the other modules share: where this page is in the journal, and the server's clock.

export const state = {
  cursor: Number(document.body.dataset.cursor ?? 0),
  skew: Number(document.body.dataset.now) - Date.now(),
};

export const phrase = (name) => document.getElementById("phrases").dataset[name];
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`gloaming:${name}`, { detail }));
export const on = (name, listener) => document.addEventListener(`gloaming:${name}`, (event) => listener(event.detail));

// Calls `listener` for events inside any element that matches, including ones that the feed adds later.
export function delegate(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

// An element of the page's own making, which updates from the server leave alone.
export function made(tag, className, text = "") {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  element.dataset.keep = "";
  return element;
}
