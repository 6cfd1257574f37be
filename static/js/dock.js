// On a phone the dock shows one entry, and opens over the page to show the rest.

import { delegate, emit, on } from "./state.js";

const HOLD = 12000;
const HOLD_AN_OFFER = 45000;

const dock = document.getElementById("dock");
let holding;

// A player's own roll stays in sight for a while, whatever comes after it.
function pin(entry) {
  clearTimeout(holding);
  dock.querySelector("[data-pinned]")?.removeAttribute("data-pinned");
  entry?.setAttribute("data-pinned", "");
  if (entry) holding = setTimeout(pin, entry.querySelector(".offers") ? HOLD_AN_OFFER : HOLD);
}

function expand(open) {
  dock.querySelector("[data-expand]").setAttribute("aria-expanded", open);
  if (!open) emit("folded");
}

if (dock) {
  on("entry", (entry) => entry.dataset.roller === document.getElementById("speaker").value && pin(entry));
  // Their next tap has a result of its own, unless it answers something about that roll.
  document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => elt.closest("#prompts, #log") || pin());
  delegate("click", "[data-expand]", (button) => expand(button.getAttribute("aria-expanded") !== "true"));
  delegate("click", "[data-handout]", (button) => {
    const titles = [...document.querySelectorAll("#handouts summary")];
    const title = titles.findLast((each) => each.textContent === button.dataset.handout) ?? titles.at(-1);
    if (!title) return;
    expand(false);
    title.parentElement.open = true;
    title.focus();
    title.scrollIntoView();
  });
}
