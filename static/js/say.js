// The message box and who will read it. Both are kept on this device for each seat, and only their owner changes them.

import { campaign, discard, hold } from "./drafts.js";
import { delegate, on, state } from "./state.js";

const form = document.querySelector("form[data-owner]"); // On a page with no dock, it has no message box.
const control = (name) => form.elements[name];

// Storage may be full or switched off.
function stored(name, ...value) {
  const key = `gloaming-${name}:${form.dataset.owner}`;
  try {
    return value.length ? localStorage.setItem(key, JSON.stringify(value[0])) : JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

const audience = { secret: false, blind: false, to: "", reader: "" };
let lastKept;

// A whisper to someone who has left stays chosen, so that the server refuses it.
function showAudience() {
  const [secret, blind, to] = ["secret", "blind", "to"].map(control);
  if (to && ![...to.options].some((option) => option.value === audience.to)) {
    to.add(new Option(`${form.dataset.left} · ${audience.reader}`, audience.to));
  }
  if (to && to.value !== audience.to) to.value = audience.to;
  if (secret) secret.checked = audience.secret;
  if (!blind) return;
  // One bars the other. If it cleared the other, a blind roll could end up before its roller's eyes.
  Object.assign(blind, { checked: audience.blind, disabled: Boolean(audience.to) && !audience.blind });
  if (to) to.disabled = audience.blind && !audience.to;
}

const unsure = new Map(); // By request, the draft of each message that may not have arrived.

// After a reload these are on cards (unsent.js). In the box, they would be sent twice.
function keepUnsure() {
  for (const request of state.unsettled) {
    const value = request.elt === form && request.formData.get("text");
    if (!value || unsure.has(request)) continue;
    const address = `${campaign}#${request.headers["Gloaming-Key"]}`;
    unsure.set(request, hold({ address, label: control("text").ariaLabel, name: "text", value, isSent: true, at: Date.now() }));
  }
  for (const [request, draft] of unsure) if (!state.unsettled.has(request) && unsure.delete(request)) discard(draft);
}

// With its audience. Only when it changes: another tab has its own.
function keepMessage() {
  if (!control("text")) return;
  keepUnsure();
  const text = control("text").value;
  const message = text ? { text, audience } : null;
  if (JSON.stringify(message) !== lastKept) stored("message", message);
  lastKept = JSON.stringify(message);
}

function choose({ name, checked, value, selectedOptions }) {
  Object.assign(audience, name === "to" ? { to: value, reader: selectedOptions[0].text } : { [name]: checked });
  stored("audience", audience);
  showAudience();
  keepMessage();
}

// Another tab may switch Secret on at any time, but not off under a message that is being typed.
function followOtherTabs() {
  audience.secret = (stored("audience") ?? audience).secret || (audience.secret && Boolean(control("text")?.value));
  showAudience();
}

function start() {
  const message = stored("message");
  const chosen = stored("audience");
  Object.assign(audience, chosen, message?.audience);
  audience.blind = Boolean(control("blind")) && audience.blind;
  // A player made GM has no Blind, and Secret does the same for them.
  audience.secret ||= Boolean(chosen?.secret || (chosen?.blind && !audience.blind && !audience.to));
  if (control("text")) control("text").value = [message?.text, control("text").value].filter(Boolean).join(" ");
  lastKept = JSON.stringify(message);
  // What was chosen while the scripts were loading counts too.
  const early = ["secret", "blind", "to"].map(control).filter((each) => each?.checked || each?.selectedIndex > 0);
  early.forEach(choose);
  showAudience();
}

if (form) {
  start();
  delegate("change", "#secrecy :is(input, select)", choose);
  delegate("input", "#say", keepMessage);
  on("wrote", keepMessage);
  on("drawn", () => {
    showAudience();
    keepMessage();
  });
  addEventListener("storage", ({ key }) => key?.startsWith("gloaming-audience") && followOtherTabs());
  addEventListener("pageshow", (event) => event.persisted && followOtherTabs());
}
