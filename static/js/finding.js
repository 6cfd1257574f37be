// Narrows a sheet to what Find matches, and a list to its filter. Lines stay where they are, so they stay live.

import { errand } from "./errands.js";
import { recall } from "./recall.js";
import { delegate, isClosed, made, on } from "./state.js";

const PAUSE = 150;

const box = document.getElementById("find");
const lasting = document.getElementById("lasting");
const report = made("p", "hint find-report");
report.setAttribute("aria-live", "polite");
lasting.prepend(report);
const [tally, inTexts] = [made("span", "grow"), made("button", "chip")];
inTexts.hidden = true;
report.append(tally, inTexts);

const opened = new Set(); // Groups that were opened for a match, and close again after it.
let matches = null; // While Find is in use: the id of each match, and the passage that matched if its name did not.
let found = null; // Those that are shown.
let withTexts = false;
let [timer, asked] = [0, 0];

const has = (element, key, wanted) => (element.dataset[key] ?? "").split(" ").some(wanted);

function unfold(fold, wanted) {
  if (wanted && !fold.open) opened.add(Object.assign(fold, { open: true }));
  if (!wanted && opened.delete(fold)) fold.open = false;
}

function narrow(opening) {
  document.documentElement.toggleAttribute("data-finding", Boolean(found));
  for (const part of lasting.querySelectorAll(".part")) {
    const tag = !found && part.querySelector(".list-filter :checked")?.value;
    const lacksTag = (element) => Boolean(tag) && !has(element, "tags", (each) => each === tag);
    for (const line of part.querySelectorAll(".listed")) {
      const inUse = line.contains(document.activeElement);
      line.classList.toggle("unmatched", !inUse && (found ? !(line.id in found) : lacksTag(line)));
      if (found?.[line.id]) line.querySelector("summary").dataset.passage = found[line.id];
      else delete line.querySelector("summary").dataset.passage;
    }
    for (const group of part.querySelectorAll(".group")) {
      const misses = found ? !has(group, "lines", (id) => id in found) : lacksTag(group);
      group.classList.toggle("unmatched", misses && !group.contains(document.activeElement));
      if (opening) unfold(group, (found || tag) && !misses);
    }
    if (opening && part.matches("details")) unfold(part, part.id in (found ?? {}));
    const holdsMatch = part.id in (found ?? {}) || part.querySelector(":is(.listed, .group):not(.unmatched)");
    part.classList.toggle("unmatched", Boolean(found) && !holdsMatch && !part.contains(document.activeElement));
  }
}

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Matches in texts would bury those in names, so they wait behind a button.
function show() {
  const all = Object.entries(matches ?? {});
  const named = all.filter(([, passage]) => !passage);
  inTexts.hidden = !named.length || named.length === all.length;
  inTexts.setAttribute("aria-pressed", withTexts);
  found = inTexts.hidden || withTexts ? matches : Object.fromEntries(named);
  say(inTexts, `${box.dataset.inTexts} ${all.length - named.length}`);
  say(tally, all.length ? `${box.dataset.count} ${Object.keys(found).length}` : matches ? box.dataset.none : "");
  narrow(true);
}

async function ask() {
  const [query, turn] = [box.value.trim(), ++asked];
  const answer = query && !isClosed() && (await errand("GET", `${box.dataset.find}?${new URLSearchParams({ q: query.slice(0, 200) })}`));
  if (turn !== asked) return;
  matches = answer?.status === 200 ? JSON.parse(answer.responseText) : query ? recall(query) : null;
  withTexts &&= Boolean(query);
  show();
}

function askSoon() {
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE);
}

function stop() {
  if (!box.value) return;
  box.value = "";
  ask();
}

box.addEventListener("input", askSoon);
inTexts.addEventListener("click", () => {
  withTexts = !withTexts;
  show();
});
box.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
delegate("change", ".list-filter", () => narrow(true));
on("tab", stop);
on("back", () => found && ask());
on("closed", () => box.value && ask());
on("drawn", () => narrow(false));
on("morphed", (root) => found && root.matches("body, .part, .listed") && askSoon());
// A hit of the search names its line. The address then loses it, so that a reload shows the whole sheet.
const sought = new URLSearchParams(location.search).get("find");
if (sought) {
  box.value = sought;
  history.replaceState(history.state, "", location.pathname);
}
if (box.value) ask();
