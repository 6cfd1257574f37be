// While the server is away, all that is unsaved can be read and copied in one place, as it may come back at another address.
// The browser's cache holds a page that shows it once the tab is gone. A page that is taken away leaves its words on cards.

import { campaign, drafts, stored, viewer } from "./drafts.js";
import { delegate, isClosed, on, phrase, state } from "./state.js";
import { putOnCard } from "./unsent.js";

const PAGE = "/unsaved/";
const PARTING = "gloaming-parting";
const needsPage = campaign && viewer !== "table" && (phrase("address") || navigator.serviceWorker);

let own = null; // This page's address, while the tab has the other's.

function unsaved() {
  const say = document.getElementById("say");
  return [...drafts.values(), ...(say?.value ? [{ label: say.ariaLabel, value: say.value, isWords: true }] : [])];
}

const all = () => unsaved().map(({ label, value }) => `${label ?? ""}\n${value === true ? "✓" : value || "—"}`).join("\n\n");

// A phone drops a tab that is out of sight, and later opens its address again.
function pointTab(isAway) {
  if (isAway === Boolean(own)) return;
  const next = own ?? `${PAGE}#${location.pathname}`;
  own = isAway ? location.href : null;
  history.replaceState(null, "", next);
}

function show() {
  const text = isClosed() ? all() : "";
  const fold = document.getElementById("all-unsaved");
  if (fold) [fold.hidden, fold.querySelector("textarea").value] = [!text, text];
  pointTab(Boolean(needsPage && !navigator.serviceWorker && text && document.hidden));
}

// The one in the cache may be in another language, or of an earlier release.
async function cachePage() {
  const html = await (await fetch(PAGE)).text();
  const marks = [`lang="${document.documentElement.lang}"`, document.querySelector("link[rel=stylesheet]").getAttribute("href")];
  if (!marks.every((mark) => html.includes(mark))) await (await fetch(PAGE, { cache: "reload" })).text();
}

// A page whose seat is removed reloads as "Nothing is here". Only that tab gets the words, and only once.
function leaveWords() {
  const words = unsaved().filter(({ isWords, value }) => isWords && value).map(({ label, value }) => ({ label, value }));
  if (state.leaving && words.length) stored(() => sessionStorage.setItem(PARTING, JSON.stringify(words)));
}

function offerWords() {
  const text = document.querySelector("[data-gone]")?.dataset.gone;
  const words = JSON.parse(sessionStorage.getItem(PARTING)) ?? [];
  sessionStorage.removeItem(PARTING);
  for (const [place, each] of text ? words.entries() : []) {
    const draft = { ...each, address: `${PARTING}-${place}`, queue: [], isWords: true };
    drafts.set(draft.address, draft);
    putOnCard(draft, text);
  }
}

stored(offerWords);
addEventListener("pagehide", leaveWords);
for (const news of ["closed", "opened", "draft"]) on(news, show);
on("heard", () => pointTab(false));
delegate("input", "#say", show);
document.addEventListener("visibilitychange", show);
if (needsPage) cachePage().catch(() => {}); // The next page tries again.
