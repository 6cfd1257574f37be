// A draft is kept for one address. Where the server may come back at another, unsaved words are not left without a question.
// Where it will, a page that has been alone for more than a moment takes no new ones.

import { isControl, isText } from "./controls.js";
import { commit, drafts } from "./drafts.js";
import { toast } from "./notices.js";
import { delegate, emit, isClosed, on, phrase, state } from "./state.js";

const BLIP = 20_000;
const WRITES = "[data-save], form:is([hx-post], [method=post]) :is(input, textarea)";

let timer = 0;

const fields = () => [...document.querySelectorAll(WRITES)].filter((control) => control.dataset.save || (isControl(control) && isText(control)));
const isUnsaved = (control) => (control.dataset.save ? drafts.has(control.dataset.save) : control.value !== control.defaultValue);
const lockOf = (control) => (isText(control) ? "readOnly" : "disabled");

function lock() {
  if (!state.stranded) return;
  for (const control of fields()) if (!isUnsaved(control) && !control[lockOf(control)]) control[lockOf(control)] = control.toggleAttribute("data-locked", true);
}

function look() {
  clearTimeout(timer);
  const left = state.currentAt + BLIP - Date.now();
  if (isClosed() && left > 0) timer = setTimeout(look, left);
  state.stranded = document.documentElement.toggleAttribute("data-stranded", isClosed() && left <= 0);
  if (state.stranded) for (const draft of drafts.values()) commit(draft);
  else for (const control of document.querySelectorAll("[data-locked]")) control[lockOf(control)] = control.toggleAttribute("data-locked");
  lock();
  emit("stranded");
}

if (phrase("address") === "fleeting") {
  on("closed", look);
  on("opened", look);
  document.addEventListener("visibilitychange", look);
  on("drawn", lock);
  on("draft", lock);
  delegate("click", "[data-locked]", () => toast(document.querySelector(".if-stranded").textContent, "resting"));
}

addEventListener("beforeunload", (event) => {
  if (!phrase("address") || state.leaving) return;
  const waiting = [...drafts.values()].some((draft) => draft.isWords && (isClosed() || draft.problem?.kind === "away"));
  if (waiting || (isClosed() && fields().some((control) => !control.dataset.save && isUnsaved(control)))) event.preventDefault();
});
