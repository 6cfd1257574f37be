// The dashboard: its list of keys, new requests, the form that adds opponents, and the room that an opened foe may take.

import { isText } from "./controls.js";
import "./powers.js";
import "./reading.js";
import "./relevant.js";
import { delegate, on } from "./state.js";

const OPENED = ".foe > details[open] > .line-body";

document.addEventListener("keydown", (event) => {
  const isTyped = event.target.matches("input, textarea") && isText(event.target);
  if (event.key !== "?" || event.ctrlKey || event.metaKey || isTyped) return;
  event.preventDefault();
  const keys = document.getElementById("keys");
  keys.open = !keys.open;
  keys.querySelector("summary").focus();
});

delegate("focusin", "#say", () => document.documentElement.toggleAttribute("data-said", true));

// The next step opens the usual control, so that its place is learnt. By then the click has closed every other.
delegate("click", "[data-opens]", (button) => {
  setTimeout(() => {
    const pop = document.getElementById(button.dataset.opens);
    pop.open = true;
    pop.querySelector("summary").focus();
  });
});

// A new request's card comes into view. While the cards stay over a page, whatever is scrolled to stops below them.
const requests = document.getElementById("requests");
const asked = new Set([...requests.children].map(({ id }) => id));
on("drawn", () => {
  for (const card of requests.children) {
    if (!asked.has(card.id)) card.scrollIntoView({ block: "nearest" });
    asked.add(card.id);
  }
});
new ResizeObserver(() => requests.parentElement.style.setProperty("--requests", `${requests.offsetHeight + 8}px`)).observe(requests);

// A pick from a list is all that the form was opened for. This listens first, as the matches are about to go.
function closeAfterPick({ target, detail }) {
  const fold = target.closest("#add-opponents");
  if (!fold || !detail.successful || !target.matches("button[hx-post]")) return;
  fold.querySelector("summary").focus();
  for (const form of fold.querySelectorAll("form")) form.reset();
  fold.open = false;
}
document.addEventListener("htmx:afterRequest", closeAfterPick, true);

// Where the panel can be seen: in its own column or, on a narrow screen, between the bar and the dock.
function view() {
  const column = document.querySelector(".aside");
  if (getComputedStyle(column).overflowY === "auto") return { scroller: column, ...column.getBoundingClientRect().toJSON() };
  const top = Math.max(0, document.querySelector(".bar").getBoundingClientRect().bottom);
  return { scroller: window, top, bottom: innerHeight - document.getElementById("dock").offsetHeight };
}

const rows = () => ({
  top: document.getElementById("fight").getBoundingClientRect().top,
  bottom: document.getElementById("sides").getBoundingClientRect().bottom + 4,
});

// An opened foe scrolls within what the others leave of the screen. The style sheet keeps that from being too little.
function fit() {
  const body = document.querySelector(OPENED);
  if (!body) return;
  const [seen, taken] = [view(), rows()];
  body.style.setProperty("--room", `${seen.bottom - seen.top - (taken.bottom - taken.top - body.offsetHeight)}px`);
  if (!body.dataset.loaded || body.parentElement.isPlaced) return;
  body.parentElement.isPlaced = true;
  const { top, bottom } = rows();
  const name = body.closest(".foe").getBoundingClientRect().top;
  // As little as shows every row. If they cannot all be shown, its own name is.
  seen.scroller.scrollBy(0, Math.min(name - seen.top, Math.max(bottom - seen.bottom, Math.min(0, top - seen.top))));
}

function refit({ target }) {
  if (!target.matches(".foe > details")) return;
  target.isPlaced = false;
  fit();
}
document.addEventListener("toggle", refit, true);
addEventListener("resize", fit);
on("drawn", fit);
on("entry", fit); // It may make the dock taller.
