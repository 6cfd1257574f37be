// What is said beside a field: that it is saved, or why it is not.

import { swap } from "./draw.js";
import { made, on, parse } from "./state.js";

const SAVED_FOR = 3000;
const GAP = 4;

const moved = new Map(); // What `hang` has styled, and the room under each.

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
    sizes.observe(note); // It may be in a fold or a tab that opens later.
    hangNotes();
    if (note.querySelector(".error, .conflict") && isAttended(note.parentElement)) bringIntoSight(note);
  }
  note.querySelector(".saved")?.animate({ opacity: [1, 1, 1, 0] }, SAVED_FOR);
}

const boxesIn = (parent) => [...parent.children].flatMap((each) => (getComputedStyle(each).display === "contents" ? boxesIn(each) : each));
const edges = (element) => element.getBoundingClientRect();

// A field is being typed in, or is on screen with nothing else in use, as after a phone's keyboard is put away.
const isAttended = (field) =>
  field.contains(document.activeElement) || (document.activeElement === document.body && edges(field).top > 0 && edges(field).top < innerHeight);

// A phone's dock lies over the page, and may be taller than the page's scroll-padding.
export function bringIntoSight(note) {
  note.scrollIntoView({ block: "nearest" });
  const dock = document.getElementById("dock");
  if (!dock || dock.contains(note) || getComputedStyle(dock).position !== "sticky") return;
  scrollBy(0, Math.max(0, edges(note).bottom + GAP - edges(dock).top));
}

// A narrow field's note is wider than its place. It hangs under the field's row, and the row makes room for it.
function hang(note) {
  if (getComputedStyle(note).position !== "absolute" || !note.offsetWidth) return;
  let around = note.closest(".field").parentElement;
  while (edges(around).width < edges(note).width && around !== document.body) around = around.parentElement;
  const { top, bottom } = edges(boxesIn(around).find((each) => each.contains(note)));
  const row = boxesIn(around)
    .map((each) => (each.matches("[open]:not(.pop)") && !each.contains(note) ? each.firstElementChild : each)) // What it opens lies below.
    .filter((each) => edges(each).top < bottom - 1 && edges(each).bottom > top + 1);
  const above = Math.max(...row.map((each) => moved.get(each) ?? 0)); // Another note may hang there already.
  const room = above + note.offsetHeight + 2 * GAP;
  const isTable = around.matches("tr"); // A cell has no margin.
  for (const each of row) {
    each.style[isTable ? "paddingBottom" : "marginBottom"] = `${room}px`;
    moved.set(each, room);
  }
  const foot = Math.max(...row.map((each) => edges(each).bottom)) - (isTable ? room : 0);
  note.style.translate = `${Math.min(0, edges(around).right - edges(note).right)}px ${foot + above + GAP - edges(note).top}px`;
  moved.set(note, 0);
}

export function hangNotes() {
  for (const { style } of moved.keys()) style.marginBottom = style.paddingBottom = style.translate = "";
  moved.clear();
  document.querySelectorAll(".field > .note:has(.error, .conflict)").forEach(hang);
}

const sizes = new ResizeObserver(hangNotes);
on("drawn", hangNotes);
addEventListener("resize", hangNotes);
