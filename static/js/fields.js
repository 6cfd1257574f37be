// Fields that save themselves: typing makes a draft, and a field shows its draft until the server has taken it.
// Long text is sent as it is typed. Anything else waits until it is finished, as half of a name or a number is another one.

import { follow, given, isText, reset, show, showing } from "./controls.js";
import { choose, commit, discard, drafts, resume, write } from "./drafts.js";
import { fieldAt, noteOf, tell } from "./notes.js";
import "./numbers.js";
import { delegate, on, parse, state } from "./state.js";
import "./unsaved.js";

const PAUSE = 600;
const FIELD = "[data-save]";

const valueAt = new WeakMap(); // What the server had in a field when a problem was first shown beside it.

let typingIn = null;

const draftOf = (control) => drafts.get(control.dataset.save);
// A number and the maximum beside it: a refusal may rest on either.
const standing = (control) => given(control) + (control.closest(".figure")?.querySelector(":scope > small")?.textContent ?? "");
const isLong = (control) => control.matches("textarea:not([data-line])");
const isWords = (control) => isText(control) && !control.matches("[data-number], [data-dice]");
// An editor is loaded apart from its page, so it may know of fewer events, or more.
const cursorAt = (control) => Number(control.closest("[data-loaded]")?.dataset.loaded ?? state.cursor);

function labelOf(control) {
  const name = document.getElementById(control.id.replace(/\w+$/, "name"));
  return [name && given(name), control.labels?.[0]?.textContent].filter(Boolean).join(" · ");
}

function editorsAround(element) {
  const editor = element.parentElement?.closest("[data-editor], [data-load]");
  return editor ? [editor.id, ...editorsAround(editor)] : [];
}

function draftFrom(control) {
  const field = {
    address: control.dataset.save,
    stepAddress: control.dataset.step,
    label: (control.isConnected && labelOf(control)) || control.knownAs,
    editors: editorsAround(control),
    isLong: isLong(control),
    isWords: isWords(control),
    seen: control.base ?? given(control),
    seenAt: isWords(control) ? null : Math.max(cursorAt(control), control.savedAt ?? 0),
  };
  control.knownAs = field.label;
  return write(field, showing(control));
}

function showDraft(draft) {
  const control = fieldAt(draft.address);
  if (!control) return;
  const { problem } = draft;
  if (draftOf(control) !== draft) {
    if (!control.dirty) return;
    reset(control); // It was discarded.
    control.removeAttribute("aria-invalid");
    return tell(noteOf(control));
  }
  draft.label ??= labelOf(control);
  if (problem && !valueAt.has(problem)) valueAt.set(problem, standing(control));
  control.dirty = true;
  if (showing(control) !== draft.value) show(control, draft.value);
  if (["conflict", "refused"].includes(problem?.kind)) control.setAttribute("aria-invalid", "true");
  if (problem?.kind === "refused" && !isText(control)) discard(draft); // A tick or a choice cannot be put right.
  if (problem) tell(noteOf(control), problem);
}

function showSaved({ draft, sent, html, at }) {
  const control = fieldAt(draft.address);
  if (!control) return;
  control.removeAttribute("aria-invalid");
  tell(noteOf(control), { html: html || document.getElementById("saved-note").innerHTML });
  control.savedAt = at ?? control.savedAt;
  if (draftOf(control)) return; // There is more to send.
  const value = parse(html).querySelector("[data-stored]")?.dataset.stored ?? sent.value;
  const drawn = !(at > cursorAt(control)); // The feed was quicker, and may have brought a later change too.
  if (!drawn && !sent.isStep && isText(control)) control.defaultValue = value;
  Object.assign(control, { dirty: false, base: sent.value });
  if (isWords(control) && control === document.activeElement && !sent.keep) follow(control, value);
  else if (drawn || isText(control)) reset(control);
}

// A refused number must not hide a newer one, and no number's problem outlives its row. Words are always kept.
function isOutdated({ address, problem, isWords, key, queue, editors }) {
  if (isWords || key || queue.length || !valueAt.has(problem) || problem.kind === "deleted") return false;
  const control = fieldAt(address);
  if (!control) return !editors?.some((id) => document.getElementById(id));
  return problem.kind === "refused" && standing(control) !== valueAt.get(problem);
}

// Fields come and go: with the feed, and with an editor that is loaded when it is opened.
function meetDrafts() {
  if (typingIn && !typingIn.isConnected) {
    // Even if all was saved, ask: the answer says whether the row was deleted.
    commit(draftOf(typingIn) ?? (isWords(typingIn) ? draftFrom(typingIn) : null));
    typingIn = null;
  }
  for (const draft of drafts.values()) {
    const line = draft.editors?.[0]?.replace(/-details$/, "");
    const isOnPage = () => fieldAt(draft.address) ?? (line && document.querySelector(`#${line}, [data-lines~="${line}"]`));
    if (isOutdated(draft) || (draft.problem?.kind === "deleted" && isOnPage())) discard(draft);
    else showDraft(draft);
  }
}

on("draft", showDraft);
on("saved", showSaved);
on("drawn", meetDrafts);

delegate("input", FIELD, (control) => {
  typingIn = control;
  control.closest(".field").querySelector(".saved")?.remove();
  const draft = draftFrom(control);
  clearTimeout(control.timer);
  if (isLong(control)) control.timer = setTimeout(commit, PAUSE, draft);
});

delegate("change", FIELD, (control) => commit(draftOf(control)));

delegate("focusout", FIELD, (control) => {
  setTimeout(() => typingIn === control && control.isConnected && control !== document.activeElement && (typingIn = null));
  if (control.dirty) commit(draftOf(control));
  else if (isText(control)) reset(control); // An update that was held back shows now.
});

delegate("keydown", FIELD, (control, event) => {
  const draft = draftOf(control);
  if (event.key === "Enter" && !event.isComposing && control.matches("input, [data-line]")) {
    event.preventDefault();
    commit(draft?.problem?.kind === "refused" ? draftFrom(control) : draft);
    if (control.matches("[data-number]")) control.select();
  } else if (event.key === "Escape" && draft && !draft.queue.length && !isLong(control)) {
    discard(draft);
  }
});

delegate("click", "[data-choose]", (button) => {
  const control = button.closest(".field")?.querySelector(FIELD);
  const draft = control ? draftOf(control) : drafts.get(button.closest("[data-draft]").dataset.draft);
  choose(draft, button.dataset.choose);
  control?.focus({ preventScroll: true });
});

resume();
