// Puts HTML from the server where it belongs, by its id.

import { morph } from "./morph.js";
import { emit, parse } from "./state.js";

export function localTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    const today = moment.toDateString() === new Date().toDateString() && !("withDate" in time.dataset);
    time.textContent = moment.toLocaleString(document.documentElement.lang, { timeStyle: "short", dateStyle: today ? undefined : "short" });
  }
  return root;
}

// If what had the focus is gone, the nearest thing that is left takes it, so that the keyboard keeps its place.
function update(old, fresh, cursor) {
  const around = [];
  for (let element = document.activeElement; element && element !== document.body; element = element.parentElement) around.push(element);
  morph(old, fresh, cursor);
  htmx.process(old);
  emit("morphed", old);
  for (const heir of around) {
    if (document.activeElement !== document.body) break;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
}

export function drawFragments(html, cursor = Infinity) {
  const fragments = [...localTimes(parse(html)).children];
  const unplaced = [];
  for (const fresh of fragments) {
    const old = document.getElementById(fresh.id);
    const settles = old?.matches(".rolled") && old.querySelector(".verdict")?.textContent !== fresh.querySelector(".verdict")?.textContent;
    if (old) update(old, fresh, cursor);
    else if (fresh.dataset.seq) unplaced.push(fresh);
    if (settles) emit("settled", old);
  }
  if (unplaced.length) emit("entries", unplaced);
  if (fragments.some((fresh) => !fresh.dataset.seq)) emit("drawn");
  emit("shifted");
}

export function drawPage(page, cursor) {
  document.title = page.title;
  update(document.body, localTimes(page).body, cursor);
  emit("redrawn");
  emit("drawn");
  emit("shifted");
}
