// One may answer while another is still typing the price. The words then go on in that price's own field or, where the
// page has none, stay on a card. Not in the message box, whose readers may not be the roll's.

import { discard, drafts } from "./drafts.js";
import { on } from "./state.js";
import { holders, isOut, putOnCard } from "./unsent.js";

function settle(draft) {
  const words = draft.value.trim().replace(/\s+/g, " ");
  const field = document.querySelector(`[data-bought="${draft.data.priceOf}"] [data-save]`);
  // That field saves itself, so it takes no secret, and nothing that was not in sight just now.
  if (!field || draft.choices || !holders.has(draft.address)) return putOnCard(draft, draft.data.late);
  discard(draft);
  if (field.value.includes(words)) return;
  const isBusy = document.activeElement !== document.body;
  field.value = !field.value || words.startsWith(field.value) ? draft.value : `${field.value}; ${draft.value}`;
  if (!isBusy) field.focus();
  for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
}

// Another page may lack a question that is still open. The feed may take one away before one's own answer is known to have counted.
function settleGone() {
  for (const draft of drafts.values()) {
    if (!draft.data?.priceOf || draft.problem || draft.page !== location.pathname || isOut(draft)) continue;
    if (!document.querySelector(`[data-price-of="${draft.data.priceOf}"]`)) settle(draft);
  }
}

on("drawn", settleGone);
settleGone();
