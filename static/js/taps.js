// Every htmx request: it acts once, never acts late, and whoever made it learns whether it did.

import { given, isControl, isText, reset, show, showing } from "./controls.js";
import { guard } from "./doubles.js";
import { findOut } from "./doubts.js";
import { complain, offer, toast } from "./notices.js";
import { clock, emit, eventOf, isOurs, phrase, plainText, state } from "./state.js";

const DEADLINE = 7000; // The server refuses a tap older than this, so by then its fate is settled.
const TURNED_AWAY = [401, 403, 413]; // A proxy that answers so has passed nothing on.

const isSlow = (element) => element.closest("[data-slow]");
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("").slice(0, 32);

// htmx holds a second tap until the first is answered, and only then reads the form, which may have changed.
// So a request with no hx-sync of its own waits on #lane (base.html), and each leaves a fresh one for the next.
document.addEventListener("htmx:beforeRequest", () => {
  const lane = document.getElementById("lane");
  lane.replaceWith(lane.cloneNode());
});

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

function succeeded(element, event, text, undo) {
  if (undo) offer(element, text, undo, true);
  else if (text) toast(text, "told");
  const fold = element.matches("[data-fold]") && element.closest("details");
  if (fold) {
    if (fold.contains(document.activeElement)) fold.querySelector("summary").focus();
    fold.open = false;
  }
  emit("wrote", event);
}

document.addEventListener("htmx:confirm", (event) => state.leaving && event.preventDefault());

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") return;
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
  detail.headers["Gloaming-Key"] = newKey();
  if (!isSlow(detail.elt)) detail.headers["Gloaming-Until"] = Math.round(clock() + state.skew + DEADLINE);
});

function followWrite(element, xhr, request) {
  state.unsettled.add(request);
  const [putBack, release] = [useUp(element), guard(element, request.triggeringEvent)];
  const worked = (event, text, undo) => {
    state.unsettled.delete(request);
    release(true);
    emit("taken", request);
    succeeded(element, event, text, undo);
  };
  const failed = (text, instead) => {
    state.unsettled.delete(request);
    release(false);
    putBack();
    return instead ? offer(element, text, instead) : complain(element, text);
  };
  const unanswered = async () => {
    const { ok, status, headers } = await findOut(request);
    if (ok) worked(Number(headers.get("Gloaming-Event")), phrase("done"));
    else failed(phrase(status === 422 ? "undone" : "unknowable"));
    if (headers.has("HX-Redirect")) [state.leaving, location.href] = [true, headers.get("HX-Redirect")];
  };
  xhr.addEventListener("error", unanswered);
  xhr.addEventListener("timeout", unanswered);
  xhr.addEventListener("load", () => {
    if (!isOurs(xhr) && !TURNED_AWAY.includes(xhr.status)) unanswered(); // A proxy speaks, and does not know either.
    else if (xhr.status < 300) worked(eventOf(xhr), plainText(xhr), xhr.getResponseHeader("Gloaming-Offer"));
    else if (xhr.status >= 500 && !plainText(xhr)) unanswered();
    else failed(plainText(xhr) || phrase("broken"), xhr.getResponseHeader("Gloaming-Offer"));
  });
}

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  xhr.timeout = isSlow(elt) ? 0 : DEADLINE + 1000;
  elt.closest("form")?.querySelector(":scope > .error")?.remove();
  document.querySelector(".toast.error")?.remove();
  state.tapsOut++;
  // Heard on the request itself, as the feed may have removed the element by the time that the answer comes.
  xhr.addEventListener("readystatechange", () => (state.leaving ||= Boolean(xhr.getResponseHeader("HX-Redirect"))));
  xhr.addEventListener("loadend", () => state.tapsOut--);
  if (requestConfig.verb !== "get") return followWrite(elt, xhr, requestConfig);
  for (const failure of ["error", "timeout"]) xhr.addEventListener(failure, () => complain(elt, phrase("unread")));
  xhr.addEventListener("load", () => {
    if (!isOurs(xhr)) complain(elt, phrase("unread"));
    else if (xhr.status >= 300) complain(elt, plainText(xhr) || phrase("unread"));
  });
});
