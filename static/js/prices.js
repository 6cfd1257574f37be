// A player may pay while the GM is still typing the price. The words then go on in that price's own field.

import { delegate, on } from "./state.js";

const drafts = new Set();

delegate("input", "[data-price-of]", (input) => drafts.add(input));

on("drawn", () => {
  for (const draft of drafts) {
    if (draft.isConnected) continue;
    drafts.delete(draft);
    const field = document.querySelector(`[data-bought="${draft.dataset.priceOf}"] [data-save]`);
    const words = draft.value.trim().replace(/\s+/g, " ");
    if (!field || field.value.includes(words)) continue;
    const isBusy = document.activeElement !== document.body;
    field.value = !field.value || words.startsWith(field.value) ? draft.value : `${field.value}; ${draft.value}`;
    if (!isBusy) field.focus();
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  }
});
