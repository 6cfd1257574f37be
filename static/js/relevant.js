// A part of a form that matters only while the field that it names in `data-if` holds something `data-like`.

import { on } from "./state.js";

function showRelevant() {
  for (const part of document.querySelectorAll("[data-if]")) {
    const field = document.getElementById(part.dataset.if);
    part.hidden = field.disabled || !new RegExp(part.dataset.like, "u").test(field.value);
    for (const input of part.querySelectorAll("input")) input.disabled = part.hidden; // It keeps its value, unsent.
  }
}

document.addEventListener("input", showRelevant);
on("morphed", showRelevant);
on("drawn", showRelevant);
showRelevant();
