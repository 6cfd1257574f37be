// What the page has to say about a tap.

import { bringIntoSight } from "./notes.js";
import { delegate, made, on } from "./state.js";

const SHOWN_FOR = { error: 12000, resting: 5000, told: 3000 }; // A doubt stays until it is settled, unless another toast needs its place.

export function toast(text, kind = "error") {
  document.querySelector(".toast")?.remove();
  const note = made("p", `toast ${kind}`, text);
  note.onclick = () => note.remove();
  document.querySelector("main").append(note);
  if (SHOWN_FOR[kind]) setTimeout(() => note.remove(), SHOWN_FOR[kind]);
  return note;
}

// A refusal that one more tap can overcome or, with `done`, a deed that one can take back.
// It waits to be answered, and a keyboard is taken there and back.
export function offer(element, text, url, done = false) {
  const note = toast(text, done ? "offer" : "error offer");
  const choices = note.appendChild(document.getElementById("offer").content.firstElementChild.cloneNode(true));
  const close = () => {
    note.remove();
    (element.querySelector("button") ?? element).focus({ preventScroll: true }); // A form takes no focus.
  };
  note.role = "alert";
  note.onclick = null;
  note.addEventListener("click", (event) => event.target.closest("button") && close());
  note.addEventListener("keydown", (event) => event.key === "Escape" && close());
  choices.firstElementChild.setAttribute("hx-post", url);
  if (done) choices.firstElementChild.lastChild.replaceWith(choices.dataset.undo);
  if (done) choices.firstElementChild.dataset.slow = ""; // It may be of thousands of rows.
  htmx.process(note);
  note.tabIndex = -1;
  note.focus({ preventScroll: true }); // Not its button, which a second Enter would press unread.
  return note;
}

// Beside the form, unless that is too small for it, out of sight, or about to be taken away.
export function complain(element, text) {
  const form = element.closest("form");
  if (!form?.isConnected || form.matches(".amount:has(:placeholder-shown), .prompt, details:not([open]) *")) return toast(text);
  form.querySelector(":scope > .error")?.remove();
  const note = form.appendChild(made("p", "error", text));
  bringIntoSight(note);
  return note;
}

// A complaint goes when its form is put away or, if it quotes what is left to spend, when that is drawn again.
const withdraw = (root, forms) => root.querySelectorAll(`${forms} > .error`).forEach((note) => note.remove());
document.addEventListener("toggle", ({ target }) => target.open === false && withdraw(target, "form[data-fold]"), true);
delegate("input", ".amount", (form) => withdraw(form, ":scope"));
on("morphed", (root) => withdraw(root, ".spend"));
