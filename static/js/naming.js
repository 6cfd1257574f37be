// Offers names at the caret of a text in which a [[link]] is being typed (templates/world/_names.html).

import { errand } from "./errands.js";
import { on, parse } from "./state.js";

const PAUSE = 100;
const OPEN = /\[\[([^[\]|\n]{0,80})$/;
const OF_A_LIST = ["aria-controls", "aria-activedescendant"];

let [area, list, timer] = [null, null, 0];

const typedIn = (box) => (box === document.activeElement ? box.value.slice(0, box.selectionEnd).slice(-90).match(OPEN)?.[1] : undefined);

function close() {
  clearTimeout(timer);
  timer = 0;
  list?.remove();
  list = null;
  for (const name of OF_A_LIST) area?.removeAttribute(name);
}

// A text area does not say where its caret is, so a copy of the text before the caret is measured.
function caret() {
  const [copy, mark, style] = [document.createElement("div"), document.createElement("span"), getComputedStyle(area)];
  for (const name of ["fontFamily", "fontSize", "lineHeight", "letterSpacing", "padding"]) copy.style[name] = style[name];
  copy.style.cssText += `position: fixed; top: 0; visibility: hidden; white-space: pre-wrap; overflow-wrap: break-word; width: ${area.clientWidth}px`;
  mark.textContent = "|";
  copy.append(area.value.slice(0, area.selectionEnd), mark);
  document.body.append(copy);
  const box = area.getBoundingClientRect();
  const top = box.top + mark.offsetTop - area.scrollTop;
  const place = { left: box.left + mark.offsetLeft, top, bottom: top + mark.offsetHeight };
  copy.remove();
  return place;
}

function place() {
  const { left, top, bottom } = caret();
  const below = visualViewport.offsetTop + visualViewport.height - bottom;
  const isAbove = below < list.offsetHeight + 16 && top > below;
  list.style.maxHeight = `${(isAbove ? top : below) - 16}px`;
  list.style.left = `${Math.max(8, Math.min(left - 40, document.documentElement.clientWidth - list.offsetWidth - 8))}px`;
  list.style.top = `${isAbove ? top - list.offsetHeight - 4 : bottom + 6}px`;
}

function select(option) {
  for (const each of list.children) each.ariaSelected = each === option;
  area.setAttribute("aria-controls", list.id);
  area.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

async function load(typed) {
  const asked = timer;
  const answer = await errand("GET", `${document.querySelector("[data-names]").dataset.names}?${new URLSearchParams({ q: typed })}`);
  if (asked !== timer) return;
  close();
  list = answer?.status === 200 && typedIn(area) === typed ? parse(answer.responseText).firstElementChild : null;
  if (!list) return;
  list.typed = typed;
  (area.closest("main") ?? document.body).append(list);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The text keeps the focus, and a phone its keyboard.
  list.addEventListener("click", ({ target }) => take(target.closest("[data-link]")));
  place();
  select(list.firstElementChild);
}

function take(option) {
  const [typed, end] = [typedIn(area), area.selectionEnd];
  if (!option || typed === undefined) return close();
  const [rest = "", bar] = area.value.slice(end, end + 200).match(/^[^[\]|\n]*(?:(?=(\|))(?=[^[\n]*\]\])|\]\])/) ?? [];
  area.setRangeText(option.dataset.link + (bar ? "" : "]]"), end - typed.length, end + rest.length, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
  close();
}

on("naming", (box) => {
  const typed = typedIn(box);
  if (box !== area || typed === undefined) close();
  area = box;
  clearTimeout(timer);
  if (typed !== undefined) timer = setTimeout(load, PAUSE, typed);
});

document.addEventListener("keydown", (event) => {
  if (!list || event.target !== area || event.isComposing) return;
  const options = [...list.children];
  const at = options.findIndex((each) => each.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) select(options.at((at + step) % options.length));
  else if (event.key === "Escape") close();
  else if (event.key !== "Enter" && event.key !== "Tab") return;
  else if (list.typed === typedIn(area)) take(options[at]); // Not from a list that is behind the typing.
  event.preventDefault();
});

document.addEventListener("selectionchange", () => list && typedIn(area) === undefined && close());
document.addEventListener("focusout", close);
for (const type of ["scroll", "resize"]) addEventListener(type, () => list && place(), { passive: true });
on("drawn", () => {
  if (!list) return;
  place(); // The text may have moved.
  select(list.querySelector("[aria-selected=true]"));
});
