// On a phone the dock shows one entry, and opens over the page to show the rest.

import { delegate, emit } from "./state.js";

const dock = document.getElementById("dock");

function expand(open) {
  dock.querySelector("[data-expand]").setAttribute("aria-expanded", open);
  if (!open) emit("folded");
}

if (dock) {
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
