// Under a sheet's Add box, the library's matches for what is typed (templates/sheets/library/_add.html).

import { errand } from "./errands.js";
import { delegate, parse } from "./state.js";

const LETTERS = 3;
const PAUSE = 120;
const PLACE = "[data-matches]";
const AROUND = `:has(> ${PLACE})`;

const boxOf = (place) => place.parentElement.querySelector("input:not([type=hidden]), textarea");
const placeOf = (element) => element.closest(AROUND).querySelector(PLACE);

function clear(place) {
  clearTimeout(place.timer);
  place.asked = null;
  place.replaceChildren();
}

async function offer(place, box) {
  const asked = (place.asked = box.value);
  const answer = await errand("GET", `${place.dataset.matches}?${new URLSearchParams({ q: asked })}`);
  if (place.asked !== asked || box.value !== asked) return;
  place.replaceChildren(parse(answer?.status === 200 ? answer.responseText.trim() : ""));
  htmx.process(place);
  if (box === document.activeElement) place.firstElementChild?.scrollIntoView({ block: "nearest" });
}

delegate("input", `${AROUND} :is(input, textarea)`, (box) => {
  const place = placeOf(box);
  if (box !== boxOf(place)) return;
  clearTimeout(place.timer);
  if (box.value.trim().length < LETTERS) clear(place);
  else place.timer = setTimeout(offer, PAUSE, place, box);
});

delegate("submit", `form${AROUND}`, (form) => clear(placeOf(form)));

// The box keeps the focus, so a phone keeps its keyboard, and a field does not save half a name.
delegate("mousedown", `${PLACE} button`, (_button, event) => event.preventDefault());

function finish(place, value) {
  const box = boxOf(place);
  if (place.contains(document.activeElement)) box.focus();
  box.value = value;
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
  clear(place);
}

delegate("click", "[data-fills]", (button) => finish(placeOf(button), button.dataset.fills));
delegate("htmx:afterRequest", PLACE, (place, { detail }) => {
  if (!detail.successful) return;
  place.closest("form[data-reset]")?.reset(); // Its numbers were for this match, and not for the next.
  finish(place, "");
});

// A field, unlike an Add box, is never emptied, so its matches go when it is left.
delegate("focusout", `${AROUND}:not(form)`, (around, { relatedTarget }) => around.contains(relatedTarget) || clear(placeOf(around)));

delegate("keydown", AROUND, (around, event) => {
  const place = placeOf(around);
  const stops = [boxOf(place), ...place.querySelectorAll("button")];
  const at = stops.indexOf(event.target);
  if (at < 0) return;
  if (event.key === "Escape") {
    stops[0].focus();
    clear(place);
  }
  const next = stops[at + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (next) event.preventDefault();
  next?.focus();
});
