// The service worker. It keeps a copy of each of this person's sheets, and shows one when the server is out of reach.
// It holds none of the site's pages, scripts or styles, so an upgrade leaves nothing stale behind.

const STORE = "gloaming-copies";
const LIST = "/installed/sheets/"; // Where the server lists the sheets, and where the last list is stored.

const SLOW = 1000; // When a page takes this long, the server is asked whether it is there at all.
const PATIENCE = 6000;
const DOWNLOAD_PATIENCE = 120_000;
// Each second spent fetching copies is paid for with this many of rest, less what a quiet while has saved up.
const REST = 40;
const MOST_SAVED = 120_000;
const LONGEST_REST = 300_000;

// Not the display, which everyone reads, nor the host's page, nor a download that may be large.
const PAGES = /^\/($|start\/|join\/|seat\/|account\/|campaigns\/(?!.*\/export\/$))/;

const isOurs = (response) => Boolean(response?.headers.has("Gloaming"));
const pause = (time) => new Promise((go) => setTimeout(go, time));
const keyOf = (sheet) => new URL(`${sheet.copy}?seat=${sheet.seat}`, location).href;

// Gloaming's answer, or null.
async function ask(path, patience, headers) {
  const response = await fetch(path, { cache: "no-store", headers, signal: AbortSignal.timeout(patience) }).catch(() => null);
  return isOurs(response) && !response.redirected ? response : null;
}

// Gives a function that runs jobs one at a time.
function queue() {
  let last = Promise.resolve();
  return (job) => (last = last.then(job, job));
}

// What is kept

const [listing, downloading] = [queue(), queue()];

async function readList() {
  const stored = await caches.match(LIST, { cacheName: STORE });
  return { sheets: [], opened: [], readyAt: 0, ...(await stored?.json()) };
}

// Stores what `change` makes of the list, and deletes every copy that is not on it.
function changeList(change) {
  return listing(async () => {
    const list = await readList();
    Object.assign(list, await change(list));
    if (!list.sheets.length) return caches.delete(STORE);
    const store = await caches.open(STORE);
    const wanted = [new URL(LIST, location).href, ...list.sheets.map(keyOf)];
    for (const key of await store.keys()) if (!wanted.includes(key.url)) await store.delete(key);
    await store.put(LIST, new Response(JSON.stringify(list)));
  });
}

async function askForList({ opened }, path) {
  const answer = await ask(LIST, PATIENCE * 3);
  if (!answer?.ok) return {};
  const list = await answer.json();
  return { ...list, opened: [...new Set([path, ...opened])].filter((each) => list.sheets.some((sheet) => sheet.path === each)) };
}

// The one that was opened last comes first.
function inOrder({ sheets, opened }) {
  const place = ({ path }) => (opened.includes(path) ? opened.indexOf(path) : opened.length);
  return [...sheets].sort((one, other) => place(one) - place(other));
}

const copyOf = (sheet) => caches.match(keyOf(sheet), { cacheName: STORE });

// The old copy stays until the new one is here whole.
async function download(sheet, old) {
  const answer = await ask(sheet.copy, DOWNLOAD_PATIENCE, old && { "If-None-Match": old.headers.get("ETag") });
  if (answer?.status !== 200) return;
  const headers = ["ETag", "Content-Security-Policy"].map((name) => [name, answer.headers.get(name)]);
  const copy = new Response(await answer.blob(), { headers });
  await (await caches.open(STORE)).put(keyOf(sheet), copy);
}

// Returns how long the page should wait to ask again, or 0 if it need not. A copy that is missing never waits.
async function downloadAll(haste) {
  const [list, start] = [await readList(), Date.now()];
  const wait = Math.max(-MOST_SAVED, Math.min(list.readyAt - start, LONGEST_REST));
  const isTooSoon = wait > haste;
  for (const sheet of inOrder(list)) {
    const old = await copyOf(sheet);
    if (!old || !isTooSoon) await download(sheet, old).catch(() => {}); // The line broke, or the device is full.
  }
  const readyAt = start + wait + (isTooSoon ? 0 : (Date.now() - start) * REST);
  await changeList(() => ({ readyAt })); // This also deletes a copy whose seat was lost while it came.
  return isTooSoon ? wait : 0;
}

// A page has heard from the server (static/js/installed.js).
async function keep({ data: { path, haste }, source }) {
  await changeList((list) => askForList(list, path));
  source.postMessage({ wait: await downloading(() => downloadAll(haste)) });
}

// What is shown

const isUp = async () => Boolean(await ask("/healthz", PATIENCE));

// Of the sheet that was asked for, or else of its campaign, or else of the one that was opened last.
async function closestCopy(path, turnedAway) {
  const list = await readList();
  const held = [];
  for (const sheet of inOrder(list)) if (await copyOf(sheet)) held.push(sheet);
  const sheet = held.find((each) => path.startsWith(each.path)) ?? held.find((each) => path.startsWith(each.campaign)) ?? held[0];
  if (!sheet || list.public.includes(path)) return null;
  const facts = { others: held.filter((each) => each !== sheet).map((each) => each.path), turnedAway };
  return withNotice(await copyOf(sheet), list, facts);
}

// The file's own policy lets it reach nothing. Here it may run the notice's script, which looks out for the server.
async function withNotice(copy, { notice, script }, facts) {
  const nonce = crypto.randomUUID();
  const policy = copy.headers.get("Content-Security-Policy").replace("script-src", `connect-src 'self'; script-src 'nonce-${nonce}'`);
  const added = `${notice}<script type="module" nonce="${nonce}">const facts = ${JSON.stringify(facts)};${script}</script>`;
  const html = (await copy.text()).replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, "").replace("<!--notice-->", () => added);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy, "Cache-Control": "no-store" };
  return new Response(html, { headers });
}

// The page of unsaved words, from the browser's own cache (static/js/waiting.js). Not on a Table page, which everyone may read.
async function unsavedPage(path) {
  if (!/^\/campaigns\/(?!\d+\/table\/)/.test(path)) return null;
  return fetch("/unsaved/", { cache: "only-if-cached", mode: "same-origin" }).then((page) => page.ok && page, () => null);
}

// What the network gives, however long that takes while the server is up. Null if it fails, and undefined if it hangs.
async function answerTo(request) {
  let isWaiting = true;
  const hanging = async () => {
    do await pause(SLOW);
    while (isWaiting && (!(await readList()).sheets.length || (await isUp())));
  };
  const answer = await Promise.race([fetch(request).catch(() => null), hanging()]);
  isWaiting = false;
  return answer;
}

async function open(request) {
  const url = new URL(request.url);
  const answer = await answerTo(request);
  // With no TLS there is no tunnel, so a page that works is another program's, which has taken this port.
  const isWanted = answer && (url.searchParams.has("direct") || (url.protocol === "http:" && answer.status < 400));
  if (isOurs(answer) || isWanted) return answer;
  // A redirect hides who gave it, and one request may fail alone. So only the server's silence brings the copy.
  const isAway = answer === undefined || !(await isUp());
  const copy = isAway && (await closestCopy(url.pathname, Boolean(answer)).catch(() => null));
  return copy || answer || (isAway && (await unsavedPage(url.pathname))) || fetch(request);
}

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
addEventListener("message", (event) => event.waitUntil(keep(event)));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET" && PAGES.test(new URL(request.url).pathname)) event.respondWith(open(request));
});
