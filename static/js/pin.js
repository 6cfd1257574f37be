// A pinned roll stays in a phone's dock, or large on the display, although newer entries have come.
// It is a player's own roll, or one that has just been settled.
// On the display, every large entry is pinned while it is fresh.

import { on } from "./state.js";

const HOLD = 12000;
const HOLD_AN_OFFER = 30000;

const speaker = document.getElementById("speaker"); // The display has none.
const isOwn = (entry) => speaker && entry.dataset.roller === speaker.value;
let holding;

function pin(entry) {
  clearTimeout(holding);
  document.querySelector("[data-pinned]")?.removeAttribute("data-pinned");
  entry?.setAttribute("data-pinned", "");
  if (entry) holding = setTimeout(pin, entry.querySelector(".offers") ? HOLD_AN_OFFER : HOLD);
}

on("entry", (entry) => {
  if (isOwn(entry) && !entry.matches(".waiting")) pin(entry); // A question stays by itself.
  else if (!speaker && entry.matches(".large")) pin(entry);
});
on("morphed", (region) => !speaker && region.id === "stage" && pin()); // What the GM puts there shows at once.
on("settled", (entry) => (!speaker || isOwn(entry)) && pin(entry));

// The next tap has a result of its own, unless it is about the same roll.
document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => elt.closest("#log, [id^=question-], [id^=rescue-]") || pin());
