// Every htmx request: it acts once, never acts late, and a failure is shown to whoever made it.

import { drawFragments, localTimes } from "./draw.js";
import { given, isText, show, showing } from "./morph.js";
import { emit, made, phrase, state } from "./state.js";

const DEADLINE = 7000; // The server refuses a tap older than this, so giving up a little later is safe.
const DOUBLE_TAP = 700;

const isSlow = (element) => element.closest("[data-slow], [data-save]");
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("").slice(0, 32);

export function toast(text, kind = "error") {
  document.querySelector(".toast")?.remove();
  const note = made("p", `toast ${kind}`, text);
  note.setAttribute("role", "alert");
  note.onclick = () => note.remove();
  (document.querySelector("main") ?? document.body).append(note);
  setTimeout(() => note.remove(), kind === "error" ? 12000 : 3000);
}

export const plainText = (xhr) => (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "");

function complain(element, text) {
  const form = element.closest("form");
  if (!form?.isConnected || form.matches(".amount")) return toast(text);
  const note = made("p", "error", text);
  note.setAttribute("role", "alert");
  form.append(note);
  note.scrollIntoView({ block: "nearest" });
}

// What a tap uses up is cleared as it leaves, so the next one starts clean, and is put back if the tap fails.
function usedUp(element) {
  const options = document.getElementById(element.dataset.options);
  const typed = element.matches("form") ? element.querySelectorAll(element.matches("[data-reset]") ? "input, select" : "[data-reset]") : [];
  return [...(options?.querySelectorAll("input") ?? []), ...typed].filter((control) => !control.matches("[type=hidden]"));
}

function putBack(control, value) {
  if (showing(control) === given(control) || !isText(control)) show(control, value);
  else if (value) control.value = `${value} ${control.value}`;
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  if (!triggeringEvent || triggeringEvent.judged || !elt.matches("[data-once]")) return;
  triggeringEvent.judged = true;
  const sameButton = elt.lastButton === triggeringEvent.submitter;
  if (elt.sending || (sameButton && triggeringEvent.timeStamp - elt.lastTap < DOUBLE_TAP)) return event.preventDefault();
  [elt.lastTap, elt.lastButton] = [triggeringEvent.timeStamp, triggeringEvent.submitter];
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
  if (detail.verb === "get") return;
  detail.headers["Gloaming-Key"] = newKey();
  if (isSlow(detail.elt)) return;
  // A tap that waited in a queue has used some of its time. One that waited for a confirmation has not.
  const waited = detail.triggeringEvent && !detail.elt.matches("[hx-confirm]") ? performance.now() - detail.triggeringEvent.timeStamp : 0;
  detail.headers["Gloaming-Until"] = Math.round(Date.now() + state.skew + DEADLINE - waited);
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  if (elt.matches("[data-save]")) return;
  xhr.timeout = isSlow(elt) ? 0 : DEADLINE + 1000;
  elt.sending = true;
  elt.closest("form")?.querySelector(":scope > .error")?.remove();
  document.querySelector(".toast.error")?.remove();
  const used = usedUp(elt).map((control) => [control, showing(control)]);
  for (const [control] of used) show(control, given(control));
  if (used.length) emit("drawn");
  // Heard on the request itself, as the feed may have removed the element by the time that the answer comes.
  xhr.addEventListener("abort", () => (xhr.replaced = true));
  xhr.addEventListener("timeout", () => (xhr.late = true));
  xhr.addEventListener("loadend", () => {
    elt.sending = false;
    if (xhr.status >= 200 && xhr.status < 300) return succeeded(elt, xhr);
    if (xhr.replaced) return;
    for (const [control, value] of used) putBack(control, value);
    if (elt.matches("select, [type=checkbox]")) show(elt, given(elt));
    elt.lastTap = -Infinity;
    emit("drawn");
    complain(elt, xhr.status ? plainText(xhr) || phrase("broken") : phrase(xhr.late ? "silent" : "unreachable"));
  });
});

function succeeded(element, xhr) {
  if (xhr.getResponseHeader("HX-Redirect")) state.leaving = element.sending = true;
  if (plainText(xhr)) toast(plainText(xhr), "told");
  if (element.matches("[data-fold]")) element.closest("details").open = false;
  emit("wrote", Number(xhr.getResponseHeader("Gloaming-Event")));
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 200 && detail.requestConfig.elt.matches("[data-morph]")) drawFragments(detail.serverResponse);
  // Older or filtered entries are not news, so screen readers should not read them out.
  if (detail.target.closest("#log")) document.getElementById("log").setAttribute("aria-live", "off");
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const log = target.closest("#log");
  if (!log) return;
  localTimes(log);
  setTimeout(() => log.removeAttribute("aria-live"), 500);
});
