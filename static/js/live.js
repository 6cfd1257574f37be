// Keeps the page current: by websocket when there is one, by polling when there is not.
// Both give frames of {after, cursor}, so one that is lost, doubled or late is noticed and does no harm.

import { draw, drawPage } from "./draw.js";
import { clock, emit, isClosed, isOurs, on, state } from "./state.js";

const QUIET = 5000; // The server sends something every four seconds. After this long without, the page asks.
const DEAD = 9000; // After this long, it gives the socket up.
const POLL_EVERY = 1500;
const PATIENCE = 6000;
const GONE = 4403;

const root = document.documentElement;
let socket = null;
let heardAt = 0;
let retryAt = 0;
let attempts = 0;
let polledAt = -Infinity;
let polling = false;
let behind = false;

// The server knows by this whether the page shows its history, or one that a restore has taken away.
const markOf = (page) => page.querySelector("meta[name=gloaming-mark]")?.content ?? "";
let mark = markOf(document);
let restored = false;

// A GM's page shows the state of Play from afar, and their frames name it.
const tunnelOf = (page) => page.getElementById("tunnel-news")?.dataset.stamp;
const lagsTunnel = (frame) => tunnelOf(document) !== undefined && tunnelOf(document) !== (frame.tunnel ?? "");

const screenOf = (page) => page.body.dataset.feed?.split("&")[0];
const isLive = () => root.dataset.connection === "live";
const feed = () => `${document.body.dataset.feed}&language=${root.lang}&cursor=${state.cursor}&mark=${mark}`;

class Unanswered extends Error {}

// A server that answers, if only with an error, is not `closed`: a tap may still work, or be told why not.
function report(connection, closed = false) {
  const wasOffline = root.dataset.connection === "offline";
  if (root.dataset.connection !== connection) root.dataset.connection = connection;
  if (closed !== isClosed()) emit(root.toggleAttribute("data-closed", closed) ? "closed" : "opened");
  if (wasOffline && connection !== "offline") {
    attempts = retryAt = 0;
    emit("back");
  }
}

// The server no longer gives this page to this person. Loading it again shows what it gives instead.
function leave() {
  if (state.leaving) return;
  if (state.tapsOut) return setTimeout(leave, 100); // The cause may be their own tap, whose answer says where to go.
  state.leaving = true;
  location.reload();
}

export async function get(url, headers, mayBeAbsent = false) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  const response = await fetch(url, { signal: stop.signal, cache: "no-store", headers }).catch(() => null);
  if (!response || !isOurs(response)) throw new Unanswered();
  emit("heard");
  const status = mayBeAbsent && response.status === 404 ? 200 : response.status;
  if (response.redirected || status === 403 || status === 404) leave();
  if (response.redirected || status >= 300) throw new Error(status);
  return response.text().finally(() => clearTimeout(timer));
}

// The places that the first paint left empty, but for those in a closed fold. A sheet wants those too, as it outlives the server.
const wanted = () => [...document.querySelectorAll("[data-lazy]:not(details:not([open]) *), .sheet-screen main [data-lazy]")];

// False if the frame does not follow from what the page shows. `asked` are the places that it should fill.
function take(frame, asked = []) {
  state.skew = frame.now - clock();
  if (frame.online) emit("online", frame.online);
  if (frame.given) emit("given", frame.given);
  if (frame.restored) {
    restored = true;
    leave(); // Every number that the page holds, from its cursor to a portrait's address, may now mean another thing.
  }
  if (restored || frame.refresh || frame.after > state.cursor) return false;
  if (frame.cursor > state.cursor || (asked.length && frame.cursor === state.cursor)) {
    [state.cursor, mark] = [frame.cursor, frame.mark ?? mark];
    if (frame.html) draw(frame.html, frame.cursor);
    for (const place of asked) delete place.dataset.lazy; // The server has nothing for one that is still here.
  }
  state.currentAt = Date.now();
  return true;
}

async function refresh() {
  const { answersDrawn } = state;
  const html = await get(location.href, { "Gloaming-Whole": "1" }, true); // "This page is not here" waits for it to come back.
  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.documentElement.lang !== root.lang || screenOf(page) !== screenOf(document)) return leave();
  if (answersDrawn !== state.answersDrawn) return;
  if (page.body.dataset.feed !== document.body.dataset.feed) {
    drop(); // The socket follows a character that the page no longer shows.
    retryAt = 0;
  }
  [state.cursor, mark] = [Number(page.body.dataset.cursor), markOf(page)];
  drawPage(html, page.body, state.cursor);
}

async function poll() {
  behind = true;
  if (polling || state.leaving) return;
  [polling, behind] = [true, false];
  try {
    const asked = wanted();
    const frame = JSON.parse(await get(`${feed()}&want=${asked.map((place) => place.dataset.lazy).join("+")}`));
    if (!take(frame, asked) || wanted().length || lagsTunnel(frame)) behind = true; // After a fresh page too, as frames may go by while it is fetched.
    if ((frame.refresh || lagsTunnel(frame)) && !restored) await refresh();
    if (!isLive()) report("polling");
  } catch (error) {
    behind = true;
    if (!isLive() || clock() - heardAt > QUIET) report("offline", error instanceof Unanswered);
  }
  [polling, polledAt] = [false, clock()];
}

function drop() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  if (isLive()) report("connecting");
}

function connect() {
  heardAt = clock();
  // Spread out, so that a restart is not met by every screen at once, and rarer where sockets never get through.
  retryAt = heardAt + Math.min(++attempts, 10) * (1500 + Math.random() * 1500);
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws${feed()}`);
  } catch {
    return; // The browser forbids it.
  }
  socket.onmessage = ({ data }) => {
    [heardAt, attempts] = [clock(), 0];
    report("live");
    const frame = JSON.parse(data);
    if (!take(frame) || lagsTunnel(frame)) poll();
  };
  socket.onclose = ({ code }) => (code === GONE ? leave() : drop());
}

function tick() {
  if (state.leaving) return;
  const now = clock();
  if (socket && now - heardAt > DEAD) drop();
  if (!socket && now >= retryAt) connect();
  const trusted = socket && now - heardAt < (isLive() ? QUIET : 1000); // One that is opening gets a second.
  if ((behind || !trusted) && now - polledAt > (trusted ? 250 : POLL_EVERY)) poll();
}

function wake() {
  if (document.hidden) return;
  retryAt = 0;
  poll();
}

if (document.body.dataset.feed) {
  report("connecting");
  setInterval(tick, 250);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && !isClosed() && location.reload()); // Back brought an old page from memory.
  addEventListener("offline", () => {
    drop();
    report("offline", true);
    poll(); // The server may be on this very computer.
  });
  on("declined", wake);
  // A tap's own result should be here at once. If it is not, the socket is dead or the event was not for this page.
  on("wrote", (number) => setTimeout(() => number > state.cursor && poll(), isLive() ? 700 : 0));
  on("missed", (cursor) => {
    if (cursor >= state.cursor) return;
    [state.cursor, behind] = [cursor, true];
  });
  document.addEventListener("toggle", () => wanted().length && poll(), true);
  if (wanted().length) poll();
  tick();
}
