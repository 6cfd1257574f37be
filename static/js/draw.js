// Puts HTML from the server where it belongs: regions by their id, log entries by their number.

import { morph } from "./morph.js";
import { emit } from "./state.js";

const language = document.documentElement.lang;

export function localTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    const today = moment.toDateString() === new Date().toDateString() && !("withDate" in time.dataset);
    time.textContent = moment.toLocaleString(language, today ? { timeStyle: "short" } : { dateStyle: "short", timeStyle: "short" });
  }
}

export const logFilter = () => document.getElementById("log-filter");
export const isFiltered = () => Boolean(logFilter()) && [...new FormData(logFilter()).values()].some(Boolean);

function addEntry(entry) {
  const log = document.getElementById("log");
  if (!log) return;
  if (isFiltered()) return htmx.trigger(logFilter(), "input"); // Only the server knows whether it matches.
  const entries = [...log.querySelectorAll("article")];
  const older = entries.find((each) => Number(each.dataset.seq) < Number(entry.dataset.seq));
  if (!older && document.getElementById("log-more")) return; // It belongs to a page that is not loaded yet.
  log.insertBefore(entry, older ?? null);
  htmx.process(entry);
  if (older === entries[0]) {
    entry.classList.add("new");
    if (log.scrollTop < 200) log.scrollTop = 0;
    emit("entry", entry);
  }
  if (log.dataset.most) for (const extra of [...log.querySelectorAll("article")].slice(Number(log.dataset.most))) extra.remove();
}

// If what had the focus is gone, the nearest thing that is left takes it, so that the keyboard keeps its place.
function keepingFocus(change) {
  const around = [];
  for (let element = document.activeElement; element && element !== document.body; element = element.parentElement) around.push(element);
  change();
  const heir = around.find((element) => element.isConnected);
  if (heir && heir !== around[0] && document.activeElement === document.body) {
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
}

function update(old, fresh, cursor) {
  keepingFocus(() => morph(old, fresh, cursor));
  htmx.process(old);
}

export function drawFragments(html, cursor = Infinity) {
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  localTimes(holder.content);
  let regions = false;
  for (const fresh of [...holder.content.children]) {
    const old = document.getElementById(fresh.id);
    if (old) update(old, fresh, cursor);
    else if (fresh.dataset.seq) addEntry(fresh);
    regions ||= !fresh.dataset.seq;
  }
  if (regions) emit("drawn");
}

export function drawPage(page) {
  localTimes(page);
  document.title = page.title;
  update(document.body, page.body, Number(page.body.dataset.cursor));
  if (isFiltered()) htmx.trigger(logFilter(), "input");
  emit("drawn");
}
