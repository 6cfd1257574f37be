// Fields that save themselves. A field is dirty from the first keystroke until exactly that text is saved.
// Until then its text is also kept on this device, so that a reload or an absent server loses nothing.

import { given, isText, reset, show, showing } from "./controls.js";
import { delegate, emit, eventOf, made, on, parse, phrase, plainText, state } from "./state.js";

const PAUSE = 600;
const RETRY = 3000;
const PATIENCE = 15000;
const FIELD = "[data-save]";

const savesWhileTyped = (control) => isText(control) && !control.matches("[data-number], [data-on-change]");

// The text that the writer started from, and any whose save was never answered: the server may hold either.
const bases = (control) => [control.base, ...(control.unanswered ?? [])];

// Storage may be full or switched off. The text is still in the field.
function drafts(action, control, ...value) {
  try {
    return localStorage[action](`gloaming-draft:${control.dataset.save}`, ...value);
  } catch {
    return null;
  }
}

function keepDraft(control) {
  if (control.dirty) drafts("setItem", control, JSON.stringify({ value: showing(control), bases: bases(control) }));
  else drafts("removeItem", control);
}

function restoreDraft(control) {
  const draft = JSON.parse(drafts("getItem", control));
  if (!draft) return;
  if (draft.value === given(control)) return drafts("removeItem", control);
  const [base, ...unanswered] = draft.bases;
  Object.assign(control, { base, unanswered, dirty: true });
  show(control, draft.value);
  for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  save(control);
}

function noteOf(control) {
  const field = control.closest(".field");
  const note = field.querySelector(".note") ?? field.appendChild(made("span", "note"));
  note.id = `${control.id}-note`;
  control.setAttribute("aria-describedby", note.id);
  return note;
}

// The same words again would be read out again.
function tell(control, content) {
  const note = noteOf(control);
  if (note.textContent !== content.textContent) note.replaceChildren(content);
}

function saved(control, value, xhr) {
  tell(control, parse(xhr.responseText));
  control.removeAttribute("aria-invalid");
  Object.assign(control, { base: value, unanswered: [], savedAt: eventOf(xhr), dirty: showing(control) !== value });
  const drawn = control.savedAt <= state.cursor; // The feed was quicker, and may have brought a later change too.
  if (!drawn && isText(control)) control.defaultValue = value;
  if (drawn && !control.dirty && !(isText(control) && control === document.activeElement)) reset(control);
  keepDraft(control);
  emit("wrote", control.savedAt);
}

function refused(control, xhr) {
  const isNote = [409, 422].includes(xhr.status) && !plainText(xhr);
  tell(control, isNote ? parse(xhr.responseText) : made("span", "error", plainText(xhr) || phrase("broken")));
  control.inConflict = xhr.status === 409;
  if (isText(control)) control.setAttribute("aria-invalid", "true");
  else reset(control);
  if (!savesWhileTyped(control)) drafts("removeItem", control); // After a reload, it shows what is stored.
}

function postponed(control, xhr) {
  tell(control, made("span", "error", plainText(xhr) || phrase("unsaved")));
  control.timer = setTimeout(save, RETRY, control);
}

function save(control) {
  clearTimeout(control.timer);
  if (!control.dirty || control.sending || control.inConflict || !control.isConnected) return;
  const value = showing(control);
  const values = { value: value === false ? "" : value, ...(savesWhileTyped(control) && { base: bases(control) }) };
  const send = ({ detail: { xhr } }) => {
    xhr.timeout = PATIENCE;
    xhr.addEventListener("loadend", () => {
      control.sending = false;
      if (!xhr.status || xhr.status >= 500 || xhr.status === 429) return postponed(control, xhr);
      if (xhr.status < 300) saved(control, value, xhr);
      else refused(control, xhr);
      if (showing(control) !== value) save(control);
    });
  };
  Object.assign(control, { sending: true, unanswered: [...new Set([...(control.unanswered ?? []), value])].slice(-8) });
  keepDraft(control);
  control.addEventListener("htmx:beforeSend", send, { once: true });
  htmx.ajax("post", control.dataset.save, { source: control, values, handler() {} }).catch(() => {});
}

delegate("input", FIELD, (control) => {
  control.base ??= given(control);
  control.dirty = true;
  control.closest(".field").querySelector(".saved")?.remove();
  clearTimeout(control.timer);
  if (savesWhileTyped(control)) control.timer = setTimeout(save, PAUSE, control);
  keepDraft(control);
});

delegate("change", FIELD, save);
delegate("focusin", "[data-number]", (control) => control.select());

delegate("focusout", FIELD, (control) => {
  if (control.dirty) save(control);
  else if (isText(control)) reset(control); // An update that was held back shows now.
});

delegate("keydown", FIELD, (control, event) => {
  if (event.key === "Enter" && !event.isComposing && control.matches("input, [data-line]")) {
    event.preventDefault();
    save(control);
  } else if (event.key === "Escape" && control.dirty && !control.sending && !savesWhileTyped(control)) {
    reset(control);
    keepDraft(control);
    control.removeAttribute("aria-invalid");
    noteOf(control).replaceChildren();
  }
});

delegate("click", "[data-choose]", (button) => {
  const control = button.closest(".field").querySelector(FIELD);
  const theirs = noteOf(control).querySelector(".theirs").textContent;
  control.value = { mine: control.value, theirs, both: `${theirs}\n\n${control.value}` }[button.dataset.choose];
  Object.assign(control, { base: theirs, unanswered: [], inConflict: false });
  control.focus();
  noteOf(control).replaceChildren();
  save(control);
});

const saveAll = () => document.querySelectorAll(FIELD).forEach(save);
on("back", saveAll);
document.addEventListener("visibilitychange", saveAll);
document.querySelectorAll(FIELD).forEach(restoreDraft);
