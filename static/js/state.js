// What the other modules share.

// Milliseconds that never go back. The wall clock can be set back, and the steady one may stop while a phone sleeps.
let [slept, lead] = [0, Date.now() - performance.now()];
export function clock() {
  const steady = performance.now();
  const jump = Date.now() - steady - lead;
  lead += jump;
  if (jump > 1000) slept += jump;
  return steady + slept;
}

export const state = {
  cursor: Number(document.body.dataset.cursor ?? 0), // The last event of the journal that this page shows.
  skew: Number(document.body.dataset.now) - clock(), // How far the server's time is ahead of clock().
  currentAt: Date.now(), // When the page was last known to be up to date.
  tapsOut: 0, // Requests that have no answer yet.
  unsettled: new Set(), // Writes, as htmx configured them, of which it is not yet known whether they acted.
  answersDrawn: 0, // Changes that came as an answer, with no event. A page fetched before one is stale.
  leaving: false,
  stranded: false, // The server is plainly away, and will come back at another address.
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
  if (text) element.setAttribute("role", "alert");
  return element;
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

// The server is out of reach, as far as the page knows (live.js).
export const isClosed = () => "closed" in document.documentElement.dataset;

// Whether Gloaming gave this answer, to fetch or to an XMLHttpRequest. A tunnel's own page may have any status.
export const isOurs = (answer) => Boolean(answer.headers ? answer.headers.get("Gloaming") : answer.getResponseHeader("Gloaming"));

// A command's refusal, or its word to the sender, is plain text.
export const plainText = (xhr) => (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "");

// The event that a command wrote. The answer to a repeated request has none, so it may be one that is yet to come.
export const eventOf = (xhr) => Number(xhr.getResponseHeader("Gloaming-Event") ?? state.cursor + 1);
