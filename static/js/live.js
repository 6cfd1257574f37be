// Keeps the page current: by websocket when there is one, by polling when there is not.
// Both give frames of {after, cursor}, so one that is lost, doubled or late is noticed and does no harm.

import { drawFragments, drawPage } from "./draw.js";
import { emit, on, state } from "./state.js";

const SILENCE = 9000; // The server sends something every four seconds.
const POLL_EVERY = 1500;
const PATIENCE = 6000;
const GONE = 4403;

let socket = null;
let heard = 0;
let retryAt = 0;
let polledAt = 0;
let behind = false;
let busy = false;

const isLive = () => document.documentElement.dataset.connection === "live";
const feed = () => `${document.body.dataset.feed}&language=${document.documentElement.lang}&cursor=${state.cursor}`;

function report(connection) {
  const before = document.documentElement.dataset.connection;
  document.documentElement.dataset.connection = connection;
  if (before === "offline" && connection !== "offline") emit("back");
}

async function get(url) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE);
  const response = await fetch(url, { signal: stop.signal, cache: "no-store" });
  const moved = response.redirected && response.url !== new URL(url, location).href.split("#")[0];
  if (moved || response.status === 403 || response.status === 404) leave();
  if (moved || !response.ok) throw new Error(response.status);
  return response.text();
}

// The server no longer gives this page to this person. Loading it again shows what it gives instead.
function leave() {
  clearInterval(timer);
  drop();
  if (!state.leaving) location.reload();
  state.leaving = true;
}

function take(frame) {
  state.skew = frame.now - Date.now();
  if (frame.online) emit("online", frame.online);
  if (frame.refresh || frame.after > state.cursor) return false;
  if (frame.cursor > state.cursor) {
    state.cursor = frame.cursor;
    if (frame.html) drawFragments(frame.html, frame.cursor);
  }
  return true;
}

async function refresh() {
  const page = new DOMParser().parseFromString(await get(location.href), "text/html");
  state.cursor = Number(page.body.dataset.cursor);
  drawPage(page);
  behind = true; // Frames may have gone by meanwhile.
}

async function catchUp(wholePage = false) {
  behind = true;
  if (busy || state.leaving) return;
  [busy, behind] = [true, false];
  try {
    if (wholePage || !take(JSON.parse(await get(feed())))) await refresh();
    if (!isLive()) report("polling");
  } catch {
    behind = true;
    if (!isLive()) report("offline");
  }
  [busy, polledAt] = [false, Date.now()];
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
  heard = Date.now();
  retryAt = heard + 2000 + Math.random() * 2000; // Spread out, so that a restart is not met by every screen at once.
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws${feed()}`);
  } catch {
    return;
  }
  socket.onmessage = ({ data }) => {
    heard = Date.now();
    report("live");
    const frame = JSON.parse(data);
    if (!take(frame)) catchUp(frame.refresh);
  };
  socket.onclose = ({ code }) => (code === GONE ? leave() : drop());
}

function tick() {
  const now = Date.now();
  if (socket && now - heard > SILENCE) drop();
  if (!socket && now >= retryAt) connect();
  const opening = socket && now - heard < 1000;
  if ((behind || (!isLive() && !opening)) && now - polledAt > (isLive() ? 250 : POLL_EVERY)) catchUp();
}

function wake() {
  if (document.hidden || state.leaving) return;
  retryAt = 0;
  tick();
  catchUp();
}

const timer = document.body.dataset.feed && setInterval(tick, 250);
if (timer) {
  tick();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("offline", () => (drop(), report("offline")));
  // A tap's own result should be here at once. If it is not, the socket is dead or the event was not for this page.
  on("wrote", (number) => setTimeout(() => number > state.cursor && catchUp(), isLive() ? 700 : 0));
}
