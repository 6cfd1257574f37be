// Small behaviours of every page: menus, copying, the theme and who is connected.

import { localTimes } from "./draw.js";
import { toast } from "./notices.js";
import { holdsReason } from "./reason.js";
import { delegate, on, phrase } from "./state.js";

localTimes(document);

function closePops(tapped) {
  for (const pop of document.querySelectorAll("details.pop[open]")) if (!tapped || !(pop.contains(tapped) || holdsReason(pop))) pop.open = false;
}
document.addEventListener("click", (event) => event.target.isConnected && closePops(event.target));

delegate("click", "[data-check-all]", (button) => {
  const within = button.closest(button.dataset.checkAll || "body");
  const boxes = [...button.form.elements].filter((box) => box.name === "characters" && within.contains(box));
  const tick = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = tick;
});

// The GM has read that far players have a new address. The server leaves the notice out from now on.
delegate("click", "[data-sent]", (button) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs TLS.
  document.cookie = `gloaming_sent=${button.dataset.sent}; path=/; samesite=lax`;
  button.closest(".notice").remove();
});

// The button also posts its choice, for the server to keep.
delegate("click", "[data-theme-choice]", (button) => {
  document.documentElement.dataset.theme = button.value;
  for (const each of button.parentElement.children) each.setAttribute("aria-pressed", each === button);
});

// Copies the field that it names, or the one before it. Plain HTTP has no clipboard API, so this is the older way.
delegate("click", "[data-copy]", (button) => {
  const source = document.getElementById(button.dataset.copy) ?? button.previousElementSibling;
  source.select();
  if (!document.execCommand("copy")) return; // It stays selected, to be copied by hand.
  button.focus();
  toast(phrase("copied"), "told");
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.target.closest?.("details.pop[open]")?.querySelector("summary").focus();
  closePops(null);
  document.querySelector("[data-expand][aria-expanded=true]")?.click();
});

let online = [];
function showPresence() {
  for (const dot of document.querySelectorAll("[data-seat]")) dot.toggleAttribute("data-online", online.includes(Number(dot.dataset.seat)));
}
on("online", (seats) => {
  online = seats;
  showPresence();
});
on("drawn", showPresence);

// A link to a line, such as a seat, opens it.
document.getElementById(location.hash.slice(1))?.querySelector(".line > details")?.setAttribute("open", "");

// An empty page of the World comes with its editor open.
document.querySelector("#page-editor[open] .long textarea")?.focus();
