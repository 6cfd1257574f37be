// While the server is away, all that is unsaved can be read and copied in one place, as it may come back at another address.
// Plain HTTP has no service worker to show that once the tab is gone, so there the browser's cache holds a page that does.

import { campaign, drafts, viewer } from "./drafts.js";
import { delegate, isClosed, on, phrase } from "./state.js";

const PAGE = "/unsaved/";
const needsPage = campaign && phrase("address") && viewer !== "table" && !navigator.serviceWorker;

let own = null; // This page's address, while the tab has the other's.

function all() {
  const say = document.getElementById("say");
  const texts = [...drafts.values(), ...(say?.value ? [{ label: say.ariaLabel, value: say.value }] : [])];
  return texts.map(({ label, value }) => `${label ?? ""}\n${value === true ? "✓" : value || "—"}`).join("\n\n");
}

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
  pointTab(Boolean(needsPage && text && document.hidden));
}

// The one in the cache may be in another language, or of an earlier release.
async function cachePage() {
  const html = await (await fetch(PAGE)).text();
  const marks = [`lang="${document.documentElement.lang}"`, document.querySelector("link[rel=stylesheet]").getAttribute("href")];
  if (!marks.every((mark) => html.includes(mark))) await (await fetch(PAGE, { cache: "reload" })).text();
}

for (const news of ["closed", "opened", "draft"]) on(news, show);
on("heard", () => pointTab(false));
delegate("input", "#say", show);
document.addEventListener("visibilitychange", show);
if (needsPage) cachePage().catch(() => {}); // The next page tries again.
