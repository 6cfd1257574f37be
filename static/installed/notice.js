// Runs in a copy that the service worker shows, after the `facts` that it gives (worker.js).
// With none, it is in the page that the browser caches (static/js/waiting.js).

const ASK_EVERY = 4000;
const PATIENCE = 5000; // Less than the worker's, or a slow line would reload this copy again and again.

const notice = document.getElementById("away");

if (facts) {
  for (const link of notice.querySelectorAll("nav a")) if (!facts.others.includes(link.getAttribute("href"))) link.remove();
  notice.querySelector("nav").hidden = !facts.others.length;
  notice.querySelector("#direct").hidden = !facts.turnedAway;
}

// What was written with no server waits as a draft (static/js/drafts.js) or a message (say.js).
// That of a seat which this browser has lost is left out (owners.js).
function showDrafts() {
  const list = notice.querySelector("[data-message]");
  const lost = JSON.parse(localStorage.getItem("gloaming-lost")) ?? [];
  for (const [name, json] of Object.entries(localStorage).sort()) {
    const [, campaign, seat] = name.match(/^gloaming-(?:draft:\/campaigns\/|message:)(\d+)(?::(.*))?/) ?? [];
    const kept = campaign && JSON.parse(json);
    if (!kept || lost.includes(`${campaign}:${seat ?? kept.viewer ?? ""}`)) continue;
    const { label = kept.text ? list.dataset.message : "", value = kept.text } = kept;
    list.closest("details").hidden = false;
    const entry = list.appendChild(Object.assign(document.createElement("div"), { className: "prose" }));
    entry.append(Object.assign(document.createElement("b"), { textContent: label }), `\n${value === true ? "✓" : value || "—"}`);
  }
  notice.querySelector("[data-copied]").onclick = ({ target }) => {
    getSelection().selectAllChildren(list);
    if (document.execCommand("copy")) target.textContent = target.dataset.copied; // Plain HTTP has no clipboard API.
  };
}

// An installed app has no button to reload it.
async function lookOut() {
  if (document.hidden) return;
  const answer = await fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (!answer?.headers.has("Gloaming") || !timer) return;
  timer = clearInterval(timer);
  if (location.pathname !== "/unsaved/") location.reload();
  else location.replace(location.hash.match(/^#(\/campaigns\/.*)/)?.[1] ?? "/");
}

let timer = setInterval(lookOut, ASK_EVERY);
document.addEventListener("visibilitychange", lookOut);
addEventListener("online", lookOut);
showDrafts();
if (!facts) lookOut();
