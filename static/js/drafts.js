// Edits that the server has not taken yet. They are kept on this device and sent whether or not their field is on the page.
// A draft is known by its field's `address`, and holds:
//   value         what the writer has now
//   seen, seenAt  the value that they started from, and the last event that they knew of
//   key           the name of `value`, until it joins the queue
//   queue         what is to be sent, in order. The first is repeated, with its key, until it is answered
//   problem       what stands in the way: { kind: away | conflict | refused | deleted, html or text, at }
// and what its field says of itself: label, stepAddress, editors (the ids of those around it), isLong, isWords.
// One that `isUnsent` waits for its form instead (unsent.js).

import { errand } from "./errands.js";
import { emit, on, phrase, plainText } from "./state.js";

export const PREFIX = "gloaming-draft:";
const RETRY = 3000;
const SIGNED = /^\s*[-+‐‑‒–—―−﹣－]/;

export const campaign = location.pathname.match(/^\/campaigns\/\d+\//)?.[0];
export const viewer = phrase("viewer"); // A seat's id, or "table" on a GM's Table page.
export const drafts = new Map();
const sending = new Set();

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("").slice(0, 32);

// Storage may be full or switched off. The draft is still in memory.
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// Words are kept until they are saved. A refused number is not: it might come to be allowed, and save itself.
function changed(draft) {
  const { problem, ...rest } = draft;
  const isOver = problem?.kind === "refused" && !draft.key && !draft.queue.length && !(draft.isWords && draft.value.trim());
  const name = PREFIX + draft.address;
  stored((storage) => (isOver || !drafts.has(draft.address) ? storage.removeItem(name) : storage.setItem(name, JSON.stringify(rest))));
  emit("draft", draft);
}

export function write(field, value) {
  const draft = drafts.get(field.address) ?? { queue: [], viewer, ...field };
  drafts.set(draft.address, Object.assign(draft, { stepAddress: field.stepAddress, value, key: newKey() }));
  changed(draft);
  return draft;
}

export function hold(words) {
  const draft = { ...words, viewer, queue: [], isWords: true, isUnsent: true };
  drafts.set(draft.address, draft);
  changed(draft);
  return draft;
}

export function discard(draft) {
  drafts.delete(draft.address);
  changed(draft);
}

// The writer has finished this value. It replaces any that is still waiting, but every step counts.
export function commit(draft, choice = {}) {
  if (!draft?.key || drafts.get(draft.address) !== draft) return;
  const isStep = Boolean(draft.stepAddress) && SIGNED.test(draft.value);
  const value = draft.stepAddress ? draft.value.replace(/^\s*=/, "") : draft.value;
  draft.queue = draft.queue.filter((earlier, place) => place === 0 || isStep || earlier.isStep);
  draft.queue.push({ key: draft.key, value, isStep, ...choice });
  draft.key = null;
  changed(draft);
  send(draft);
}

// Settles a conflict, unless the field has changed again since it was shown.
export function choose(draft, keep) {
  if (keep === "theirs" && !draft.isLong) return discard(draft);
  commit(write(draft, draft.value), { keep, seenAt: draft.problem.at });
}

async function post(draft, { key, value, isStep, keep = "", seenAt = draft.seenAt }) {
  const xhr = await errand("POST", isStep ? draft.stepAddress : draft.address, {
    headers: { "X-CSRFToken": document.body.dataset.csrf, "Gloaming-Key": key },
    values: isStep ? { by: value } : { value, seen: draft.seen, seen_at: seenAt ?? "", keep },
  });
  if (!xhr) return {};
  const text = plainText(xhr);
  const html = !text && [200, 409, 422].includes(xhr.status) ? xhr.responseText : "";
  return { status: xhr.status, html, text, at: Number(xhr.getResponseHeader("Gloaming-Event")) || null };
}

async function send(draft) {
  const [sent] = draft.queue;
  if (!sent || sending.has(draft) || drafts.get(draft.address) !== draft) return;
  sending.add(draft);
  const answer = await post(draft, sent);
  sending.delete(draft);
  if (drafts.get(draft.address) !== draft) return;
  if (!answer.status || answer.status >= 500 || answer.status === 429) {
    const html = draft.isWords && !answer.text && document.getElementById("unsaved-note")?.innerHTML;
    draft.problem = { kind: "away", html, text: answer.text || phrase("unsaved") };
    clearTimeout(draft.retry);
    draft.retry = setTimeout(send, RETRY, draft);
    return changed(draft);
  }
  draft.queue.shift();
  if (answer.status < 300) taken(draft, sent, answer);
  else draft.problem = { ...answer, kind: answer.status === 409 ? "conflict" : "refused", text: answer.text || phrase("broken") };
  changed(draft);
  send(draft);
}

function taken(draft, sent, answer) {
  if (!sent.isStep) Object.assign(draft, { seen: sent.value, seenAt: answer.at });
  draft.problem = answer.html.includes('class="deleted"') ? { ...answer, kind: "deleted" } : null;
  if (!draft.problem && !draft.key && !draft.queue.length) drafts.delete(draft.address);
  emit("saved", { draft, sent, ...answer });
  emit("wrote", answer.at ?? Infinity);
}

// Release 0.1.0 kept only `value` and `bases`.
function upgraded(address, { value, bases: [seen] }) {
  return { address, value, seen, queue: [], isLong: /\n/.test(value), isWords: typeof value === "string" && /\p{L}/u.test(value) };
}

// Only this campaign's and no other seat's, and never on the display, which may share a browser with the GM. Their Table
// page, which everyone reads too, takes up only its own. Release 0.2.0 named no viewer.
export function resume() {
  for (const [name, json] of (campaign && stored(Object.entries)) || []) {
    if (!name.startsWith(PREFIX + campaign)) continue;
    const kept = JSON.parse(json);
    const draft = kept.bases ? upgraded(name.slice(PREFIX.length), kept) : kept;
    if (!(viewer === "table" ? [viewer] : [viewer, "table", undefined]).includes(draft.viewer)) continue;
    drafts.set(draft.address, draft);
    if (draft.isUnsent) continue;
    if (!draft.queue.length) draft.key ??= newKey(); // It had a problem, which may have passed.
    changed(draft);
    commit(draft);
    send(draft);
  }
}

on("back", () => drafts.forEach(send));
document.addEventListener("visibilitychange", () => drafts.forEach((draft) => commit(draft)));
