// Every htmx request but a field's: it acts once, never acts late, and a failure is shown to whoever made it.

import { given, isControl, isText, reset, show, showing } from "./controls.js";
import { drawFragments } from "./draw.js";
import { emit, eventOf, made, phrase, plainText, state } from "./state.js";

const DEADLINE = 7000; // The server refuses a tap older than this, so giving up a little later is safe.
const DOUBLE_TAP = 700;

const isSlow = (element) => element.closest("[data-slow], [data-save]");
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("").slice(0, 32);

// htmx holds a second tap until the first is answered, and only then reads the form, which may have changed.
let unlock;
htmx.defineExtension("taps", { init: (api) => (unlock = (element) => (api.getInternalData(element).xhr = null)) });

export function toast(text, kind = "error") {
  document.querySelector(".toast")?.remove();
  const note = made("p", `toast ${kind}`, text);
  note.onclick = () => note.remove();
  document.querySelector("main").append(note);
  setTimeout(() => note.remove(), kind === "error" ? 12000 : 3000);
}

// Beside the form, unless that is too small for it, out of sight, or about to be taken away.
function complain(element, text) {
  const form = element.closest("form");
  if (!form?.isConnected || form.matches(".amount, .prompt, details:not([open]) *")) return toast(text);
  form.querySelector(":scope > .error")?.remove();
  form.appendChild(made("p", "error", text)).scrollIntoView({ block: "nearest" });
}

// What a tap uses up is cleared as it leaves, so the next one starts clean. Returns a function that puts it back.
function useUp(element) {
  const options = document.getElementById(element.dataset.options)?.querySelectorAll("input") ?? [];
  const typed = element.matches("form") ? [...element.elements].filter((each) => each.closest("[data-reset]")) : [];
  const used = [...options, ...typed].filter(isControl).map((control) => [control, showing(control)]);
  for (const [control] of used) reset(control);
  if (used.length) emit("drawn");
  return () => {
    for (const [control, value] of used) {
      const typedSince = isText(control) && showing(control) !== given(control);
      show(control, typedSince ? `${value} ${control.value}`.trimStart() : value);
    }
    if (isControl(element)) reset(element);
    emit("drawn");
  };
}

function succeeded(element, xhr) {
  if (plainText(xhr)) toast(plainText(xhr), "told");
  if (element.matches("[data-fold]")) {
    const fold = element.closest("details");
    if (fold.contains(document.activeElement)) fold.querySelector("summary").focus();
    fold.open = false;
  }
  emit("wrote", eventOf(xhr));
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent: tap } = event.detail;
  if (state.leaving && !elt.matches("[data-save]")) return event.preventDefault();
  if (!tap || tap === elt.lastTap || !elt.matches("[data-once]")) return; // One that was queued comes here twice.
  const doubled = elt.lastTap && elt.lastTap.submitter === tap.submitter && tap.timeStamp - elt.lastTap.timeStamp < DOUBLE_TAP;
  if (elt.sending || doubled) event.preventDefault();
  else elt.lastTap = tap;
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") return;
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
  detail.headers["Gloaming-Key"] = newKey();
  if (!isSlow(detail.elt)) detail.headers["Gloaming-Until"] = Math.round(Date.now() + state.skew + DEADLINE);
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (elt.matches("[data-save]")) return;
  const writes = requestConfig.verb !== "get";
  if (writes && !elt.matches("[data-once]")) unlock(elt);
  xhr.timeout = isSlow(elt) ? 0 : DEADLINE + 1000;
  elt.closest("form")?.querySelector(":scope > .error")?.remove();
  document.querySelector(".toast.error")?.remove();
  const putBack = useUp(elt);
  const failed = (text) => {
    elt.lastTap = null;
    putBack();
    complain(elt, text);
  };
  elt.sending = true;
  state.tapsOut++;
  // Heard on the request itself, as the feed may have removed the element by the time that the answer comes.
  xhr.addEventListener("readystatechange", () => (state.leaving ||= Boolean(xhr.getResponseHeader("HX-Redirect"))));
  xhr.addEventListener("error", () => failed(phrase("unreachable")));
  xhr.addEventListener("timeout", () => failed(phrase("silent")));
  xhr.addEventListener("load", () => {
    if (xhr.status >= 300) failed(plainText(xhr) || phrase("broken"));
    else if (writes) succeeded(elt, xhr);
  });
  xhr.addEventListener("loadend", () => {
    elt.sending = false;
    state.tapsOut--;
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 200 || !detail.requestConfig.elt.matches("[data-morph]")) return;
  state.answersDrawn++;
  drawFragments(detail.serverResponse);
});
