// One may answer while another is still typing the price. The words then go on in that price's own field or, where the
// page has none, stay on a card. Not in the message box, whose readers may not be the roll's.

import { leave } from "./drafts.js";
import { delegate, isOurs, on } from "./state.js";

const typed = new Set();

function settle(input) {
  const words = input.value.trim().replace(/\s+/g, " ");
  const field = document.querySelector(`[data-bought="${input.dataset.priceOf}"] [data-save]`);
  if (!words || input.value === input.taken || field?.value.includes(words)) return;
  if (!field) return leave(`price-${input.dataset.priceOf}`, input.getAttribute("aria-label"), input.value, input.dataset.late);
  const isBusy = document.activeElement !== document.body;
  field.value = !field.value || words.startsWith(field.value) ? input.value : `${field.value}; ${input.value}`;
  if (!isBusy) field.focus();
  for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
}

function settleGone() {
  for (const input of typed) if (!input.isConnected && !input.isSent && typed.delete(input)) settle(input);
}

delegate("input", "[data-price-of]", (input) => typed.add(input));
on("drawn", settleGone);

// The feed may take the question away before one's own answer is known to have counted.
delegate("htmx:beforeSend", ".prompt:has([data-price-of])", (form, { detail: { xhr } }) => {
  const input = form.querySelector("[data-price-of]");
  const { value } = input;
  input.isSent = true;
  xhr.addEventListener("loadend", () => {
    input.isSent = false;
    if (isOurs(xhr) && xhr.status < 300) input.taken = value;
    settleGone();
  });
});
