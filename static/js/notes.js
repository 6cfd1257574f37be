// What is said beside a field: that it is saved, or why it is not.

import { swap } from "./draw.js";
import { made, parse } from "./state.js";

const SAVED_FOR = 3000;

export const fieldAt = (address) => document.querySelector(`[data-save="${address}"]`);

export function noteOf(control) {
  const field = control.closest(".field");
  const note = field.querySelector(".note") ?? field.appendChild(made("span", "note"));
  note.id = `${control.id}-note`;
  control.setAttribute("aria-describedby", note.id);
  return note;
}

// Takes the server's HTML, or plain text. The same words again would be read out again.
export function tell(note, { html, text } = {}) {
  const content = html ? parse(html.trim()) : text ? made("span", "error", text) : parse("");
  if (note.textContent !== content.textContent) {
    if (html) swap(note, html.trim(), "innerHTML");
    else note.replaceChildren(content);
    keepOnScreen(note);
  }
  note.querySelector(".saved")?.animate({ opacity: [1, 1, 1, 0] }, SAVED_FOR);
}

export function keepOnScreen(note) {
  if (!note.querySelector(".conflict, .number > .note > .error")) return note.removeAttribute("style");
  note.style.translate = "";
  const beyond = note.getBoundingClientRect().right + 8 - (note.closest("main") ?? document.body).getBoundingClientRect().right;
  if (beyond > 0) note.style.translate = `${-beyond}px`;
}
