// The log: entries in the order of their numbers, each once, while it is paged and filtered.

import { localTimes, styles, swap } from "./draw.js";
import { get } from "./live.js";
import { emit, on, state } from "./state.js";

const log = document.getElementById("log");
const filter = document.getElementById("log-filter");
const news = document.getElementById("log-news");
let hasNews = false; // Entries have come above where the reader is.
let own = {}; // This page's last tap wrote events `after` one number and `upTo` another.

const query = () => (filter ? String(new URLSearchParams([...new FormData(filter)].filter(([, value]) => value))) : "");
const entries = () => [...log.querySelectorAll("article")];

function showNews(now) {
  hasNews = now;
  if (news) news.hidden = !now;
}

function insert(entry) {
  if (document.getElementById(entry.id)) return;
  const shown = entries();
  const unloaded = [...log.querySelectorAll("[data-before]")]; // The buttons that stand for entries.
  const seq = Number(entry.dataset.seq);
  if (unloaded.some(({ dataset }) => seq < Number(dataset.before) && seq >= Number(dataset.from ?? 0))) return;
  const isNewest = !shown.length || Number(shown[0].dataset.seq) < seq;
  if (isNewest) {
    showNews(log.scrollTop >= 200); // First: after the insertion, asking would lay the page out.
    if (!hasNews) log.scrollTop = 0;
  }
  log.insertBefore(entry, [...log.children].find(({ dataset }) => Number(dataset.seq ?? dataset.before - 1) < seq) ?? null);
  htmx.process(entry);
  if (isNewest) {
    entry.classList.add("new");
    emit("entry", entry);
  }
  if (log.dataset.most) for (const extra of entries().slice(Number(log.dataset.most))) extra.remove();
}

// Whoever rolls is shown the result, wherever in the log they were.
function showOwnRoll() {
  const seq = own.upTo && Number(log.querySelector("article.large")?.dataset.seq);
  if (!(seq > own.after && seq <= own.upTo)) return;
  own = {};
  log.scrollTop = 0;
  showNews(false);
}

styles.entries = (_log, content) => [...content.children].reverse().forEach(insert);

// Only the server knows what matches a filter.
async function insertMatching(unplaced) {
  const asked = query();
  const newest = Math.max(...unplaced.map((entry) => Number(entry.dataset.seq)));
  const cursor = state.cursor;
  try {
    const address = filter.getAttribute("hx-get");
    const found = await get(`${address}${address.includes("?") ? "&" : "?"}${asked}&before=${newest + 1}`);
    if (asked === query()) swap(log, found, "entries", { select: "article" });
    emit("missed", cursor);
  } catch {
    emit("missed", newest - 1);
  }
}

function clearFilter() {
  if (!query()) return;
  filter.reset();
  htmx.trigger(filter, "submit");
}

// Older or filtered entries come by htmx. They are not news, so screen readers should not read them out.
function onLogRequest({ detail: { target, xhr } }) {
  if (!log.contains(target)) return;
  const cursor = state.cursor;
  const hadFocus = log.contains(document.activeElement);
  target.addEventListener("htmx:beforeSwap", () => log.setAttribute("aria-live", "off"), { once: true });
  const below = target.id === "log-gap" && log.scrollHeight - log.scrollTop; // Later entries come in above the reader.
  xhr.addEventListener("load", () => {
    localTimes(log);
    if (below) log.scrollTop = log.scrollHeight - below;
    if (hadFocus && document.activeElement === document.body) log.focus({ preventScroll: true });
    setTimeout(() => log.removeAttribute("aria-live"), 500);
    emit("missed", cursor); // What the feed brought meanwhile may be newer than this answer.
  });
}

if (log) {
  on("entries", (unplaced) => (query() ? insertMatching(unplaced) : unplaced.forEach(insert)));
  on("redrawn", () => query() && htmx.trigger(filter, "submit"));
  on("redrawn", () => showNews(hasNews));
  document.addEventListener("htmx:beforeSend", ({ detail }) => detail.requestConfig.verb !== "get" && (own = { after: state.cursor }));
  on("wrote", (seq) => {
    if (Number.isFinite(seq)) own.upTo = seq;
    showOwnRoll();
  });
  on("entry", showOwnRoll);
  log.addEventListener("scroll", () => hasNews && showNews(log.scrollTop > 20));
  news?.addEventListener("click", () => {
    log.scrollTop = 0;
    log.focus({ preventScroll: true });
  });
  document.addEventListener("htmx:beforeSend", onLogRequest);
  // A filter that is out of sight would hide new rolls with no sign of why.
  filter?.closest("details").addEventListener("toggle", ({ target }) => target.open || clearFilter());
  on("folded", () => {
    filter.closest("details").open = false;
    log.scrollTop = 0;
  });
}
