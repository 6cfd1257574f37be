// Words in a form that has not been sent are a draft too, which only the form itself sends.
// They go back into it after a reload, or whenever it is on the page again. If they may have been sent already, or would now
// mean something else or reach other readers, they go on a card for copying instead.

import { isControl, showing } from "./controls.js";
import { campaign, discard, drafts, hold, viewer } from "./drafts.js";
import { delegate, emit, on, phrase, state } from "./state.js";

// The message box is kept with its audience (say.js), and a deletion is confirmed afresh.
const FIELD = "form[hx-post] :is(input:not([type]), textarea)[name]:not([data-save], [inputmode], #say, #confirm-name)";
const WORDS = /\p{L}{2}/u; // A number or a die that came back unnoticed would change a result.
const LONGEST = 100_000; // More was pasted, and could leave no room for other drafts.

export const holders = new Map(); // By address, the field that shows each draft.

// Forms that post to one address differ in what they are about.
function addressOf({ form, name }) {
  const about = [...form.querySelectorAll("[type=hidden]:is([name=what], [name=character])")].map(({ value }) => value);
  return `${campaign}#${[viewer, form.getAttribute("id"), form.getAttribute("hx-post"), ...about, name]}`;
}

// All else that the form would send, but for what a preview has added to it.
function choicesOf({ form }) {
  const preview = form.querySelector(form.getAttribute("hx-target"));
  const own = [...form.elements].filter((each) => each.name && !each.matches(FIELD) && !preview?.contains(each));
  const included = document.querySelectorAll(`:is(${form.getAttribute("hx-include")}) [name]`);
  const made = [...own, ...included].filter((each) => isControl(each) && showing(each));
  return `${made.map(({ name, value }) => `${name}=${value}`)}`;
}

// A preview, which has a target of its own, takes nothing.
const carries = ({ elt, formData }, { name, value }) => !elt.matches("[hx-target]") && formData.getAll(name).includes(value);
const carriedBy = (request) => [...drafts.values()].filter((draft) => holders.has(draft.address) && carries(request, draft));

// It has been sent, and it is not yet known whether that counted.
export const isOut = (draft) => [...state.unsettled].some((request) => carries(request, draft));

export const putOnCard = (draft, text) => emit("draft", Object.assign(draft, { problem: { kind: "deleted", text } }));

function keep(control) {
  const { name, value, dataset } = control;
  const address = addressOf(control);
  const draft = drafts.get(address);
  const isWords = dataset.priceOf ? value.trim() : WORDS.test(value);
  if (isWords && value !== control.defaultValue && value !== control.taken && value.length <= LONGEST) {
    holders.set(address, control);
    const label = control.ariaLabel ?? control.labels[0]?.textContent.trim();
    const now = { value, page: location.pathname, choices: choicesOf(control), isSent: isOut(control) };
    const isKept = draft && !draft.problem && Object.keys(now).every((key) => draft[key] === now[key]);
    if (!isKept) hold({ ...now, address, label, name, data: { ...dataset }, at: Date.now() });
  } else if (draft && !isOut(draft)) {
    discard(draft);
  }
}

// No fold may hide them from whoever taps what sends them.
function putBack(control, { value }) {
  control.value = value;
  for (let fold = control; (fold = fold.parentElement.closest("details")); ) if (!fold.contains(control.form)) fold.open = true;
}

function meet(draft) {
  const holder = holders.get(draft.address);
  const fits = (control) => control?.isConnected && addressOf(control) === draft.address;
  const control = fits(holder) ? holder : [...document.querySelectorAll(FIELD)].find(fits);
  if (!holder && draft.isSent) return putOnCard(draft, phrase("unsettled"));
  if (!control) return;
  if (control !== holder && control.value === control.defaultValue && control.value !== draft.value) {
    if (draft.choices !== choicesOf(control)) return putOnCard(draft, phrase("unchosen"));
    putBack(control, draft);
  }
  keep(control);
}

const meetForms = () => drafts.forEach((draft) => draft.isUnsent && !isOut(draft) && meet(draft));

function forget(request) {
  for (const draft of carriedBy(request)) {
    holders.get(draft.address).taken = draft.value;
    discard(draft);
  }
}

if (campaign) {
  for (const control of document.querySelectorAll(FIELD)) if (control.value !== control.defaultValue) keep(control); // Typed as the scripts loaded.
  meetForms();
  delegate("input", FIELD, (control) => keep(Object.assign(control, { taken: null })));
  document.addEventListener("change", meetForms);
  document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
    if (state.unsettled.has(requestConfig)) for (const draft of carriedBy(requestConfig)) hold({ ...draft, isSent: true });
  });
  on("drawn", meetForms);
  on("taken", forget);
}
