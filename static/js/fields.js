// Fields that save themselves. A field is dirty from the first keystroke until exactly that text is saved.
// Until then its text is also kept on this device, so that a reload or an absent server loses nothing.

import { given, isText, show, showing } from "./morph.js";
import { delegate, emit, made, on, phrase, state } from "./state.js";
import { plainText } from "./taps.js";

const PAUSE = 600;
const RETRY = 3000;
const FIELD = "[data-save]";

const savesWhileTyped = (control) => isText(control) && !control.matches("[data-number], [data-on-change]");
const draftKey = (control) => `gloaming-draft:${control.dataset.save}`;

function remember(control) {
  try {
    if (!control.dirty) localStorage.removeItem(draftKey(control));
    else localStorage.setItem(draftKey(control), JSON.stringify({ value: showing(control), bases: bases(control) }));
  } catch {} // Storage may be full or switched off. The text is still in the field.
}

// The text that the writer started from, and any whose save was never answered: the server may hold either.
const bases = (control) => [control.base ?? given(control), ...(control.unanswered ?? [])];

function noteOf(control) {
  const field = control.closest(".field");
  const note = field.querySelector(".note") ?? field.appendChild(Object.assign(made("span", "note"), { id: `${control.id}-note` }));
  control.setAttribute("aria-describedby", note.id);
  return note;
}

function warn(control, text) {
  const note = noteOf(control);
  if (note.textContent === text) return;
  note.replaceChildren(made("span", "error", text));
  note.firstChild.setAttribute("role", "alert");
}

function saved(control, value, xhr) {
  const number = Number(xhr.getResponseHeader("Gloaming-Event"));
  Object.assign(control, { base: value, unanswered: [], savedAt: number, dirty: showing(control) !== value });
  if (number > state.cursor && isText(control)) control.defaultValue = value;
  if (!control.dirty && control !== document.activeElement && isText(control)) show(control, given(control));
  emit("wrote", number);
}

function answered(control, value, xhr) {
  control.sending = false;
  const away = !xhr || xhr.status >= 500 || xhr.status === 429;
  control.toggleAttribute("aria-invalid", false);
  if (away) {
    if (!control.unanswered?.includes(value)) control.unanswered = [...(control.unanswered ?? []), value].slice(-8);
    warn(control, (xhr && plainText(xhr)) || phrase("unsaved"));
    control.timer = setTimeout(save, RETRY, control);
  } else if (plainText(xhr) || ![200, 204, 409, 422].includes(xhr.status)) {
    warn(control, plainText(xhr) || phrase("broken"));
  } else {
    htmx.swap(noteOf(control), xhr.responseText, { swapStyle: "innerHTML" });
  }
  control.inConflict = xhr?.status === 409;
  if (!away && xhr.status >= 400) control.setAttribute("aria-invalid", "true");
  if (!away && xhr.status < 300) saved(control, value, xhr);
  // A refused tick or number is not a draft: after a reload, the field shows what is stored.
  const refused = !away && xhr.status >= 400 && !savesWhileTyped(control);
  if (refused && !isText(control)) Object.assign(control, { dirty: false }) && show(control, given(control));
  remember(refused ? { dataset: control.dataset } : control);
  if (!away && control.dirty && showing(control) !== value) save(control);
}

function save(control) {
  clearTimeout(control.timer);
  if (!control.dirty || control.sending || control.inConflict || !control.isConnected) return;
  const value = showing(control);
  const values = { value: value === false ? "" : value, ...(savesWhileTyped(control) && { base: bases(control) }) };
  let xhr = null;
  control.sending = true;
  control.addEventListener("htmx:beforeSend", (event) => (event.detail.xhr.timeout = 15000), { once: true });
  htmx
    .ajax("post", control.dataset.save, { source: control, values, handler: (_, response) => (xhr = response.xhr) })
    .catch(() => {})
    .then(() => answered(control, value, xhr));
}

delegate("input", FIELD, (control) => {
  control.base ??= given(control);
  control.dirty = true;
  control.closest(".field").querySelector(".saved")?.remove();
  clearTimeout(control.timer);
  if (savesWhileTyped(control)) control.timer = setTimeout(save, PAUSE, control);
  remember(control);
});

delegate("change", FIELD, save);

// An update that was held back while the field had the focus shows now.
delegate("focusout", FIELD, (control) => (control.dirty ? save(control) : isText(control) && show(control, given(control))));

delegate("keydown", FIELD, (control, event) => {
  if (event.key === "Enter" && !event.isComposing && control.matches("input, [data-line]")) {
    event.preventDefault();
    save(control);
  } else if (event.key === "Escape" && control.matches("[aria-invalid]") && !savesWhileTyped(control)) {
    control.dirty = false;
    control.removeAttribute("aria-invalid");
    show(control, given(control));
    noteOf(control).replaceChildren();
  }
});

delegate("focusin", "[data-number]", (control) => control.select());

delegate("click", "[data-choose]", (button) => {
  const control = button.closest(".field").querySelector(FIELD);
  const theirs = noteOf(control).querySelector(".theirs").textContent;
  control.value = { mine: control.value, theirs, both: `${theirs}\n\n${control.value}` }[button.dataset.choose];
  Object.assign(control, { base: theirs, unanswered: [], inConflict: false });
  control.focus();
  save(control);
});

const dirtyFields = () => [...document.querySelectorAll(FIELD)].filter((control) => control.dirty);
on("back", () => dirtyFields().forEach(save));
document.addEventListener("visibilitychange", () => dirtyFields().forEach(save));

function restoreDrafts() {
  for (const control of document.querySelectorAll(FIELD)) {
    const draft = JSON.parse(localStorage.getItem(draftKey(control)));
    if (!draft) continue;
    show(control, draft.value);
    Object.assign(control, { base: draft.bases[0], unanswered: draft.bases.slice(1), dirty: draft.value !== given(control) });
    if (!control.dirty) control.base = draft.value;
    else for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    remember(control);
    save(control);
  }
}

try {
  restoreDrafts();
} catch {} // As above.

// Where CSS cannot size a text area to its text.
if (!CSS.supports("field-sizing", "content")) {
  const fit = (area) => area.offsetParent && ((area.style.height = "auto"), (area.style.height = `${area.scrollHeight + 2}px`));
  const fitAll = () => document.querySelectorAll("textarea").forEach(fit);
  delegate("input", "textarea", fit);
  document.addEventListener("toggle", fitAll, true);
  on("drawn", fitAll);
  fitAll();
}
