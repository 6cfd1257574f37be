// Words in a form that has not been sent are a draft too, which only the form itself sends.
// They go back into it after a reload, or whenever it is on the page again.

import { campaign, discard, drafts, hold, viewer } from "./drafts.js";
import { delegate, on, state } from "./state.js";

// The message box is kept with its audience (say.js), and a deletion is confirmed afresh.
const FIELD = ":is(form[hx-post] :is(input:not([type]), textarea), #reason)[name]:not([data-save], [inputmode], #say, #confirm-name)";
const WORDS = /\p{L}{2}/u; // A number or a die that came back unnoticed would change a result.
const LONGEST = 100_000; // More was pasted, and could leave no room for other drafts.

const holders = new Map(); // By address, the field that shows each draft.

const addressOf = ({ form, name }) => `${campaign}#${[viewer, form?.getAttribute("id"), form?.getAttribute("hx-post"), name]}`;
const carries = ({ formData }, { name, value }) => formData.getAll(name).includes(value);

// It has been sent, and it is not yet known whether that counted.
export const isOut = (draft) => [...state.unsettled].some((request) => carries(request, draft));

function keep(control) {
  const { name, value, dataset } = control;
  const [address, page] = [addressOf(control), location.pathname];
  const draft = drafts.get(address);
  const isWords = dataset.priceOf ? value.trim() : WORDS.test(value);
  if (isWords && value !== control.defaultValue && value !== control.taken && value.length <= LONGEST) {
    holders.set(address, control);
    const label = control.ariaLabel ?? control.labels[0]?.textContent.trim();
    if (draft?.value !== value || draft.page !== page || draft.problem) hold({ address, label, name, value, page, data: { ...dataset }, at: Date.now() });
  } else if (draft && !isOut(draft)) {
    discard(draft);
  }
}

// No fold may hide them from whoever taps what sends them.
function putBack(control, { value }) {
  control.value = value;
  for (let fold = control; (fold = fold.parentElement.closest("details")); ) if (!fold.contains(control.form)) fold.open = true;
}

function meetForms() {
  for (const draft of drafts.values()) {
    if (!draft.isUnsent) continue;
    const holder = holders.get(draft.address);
    const fits = (control) => control?.isConnected && addressOf(control) === draft.address;
    const control = fits(holder) ? holder : [...document.querySelectorAll(FIELD)].find(fits);
    if (control && control !== holder && control.value === control.defaultValue) putBack(control, draft);
    if (control) keep(control);
  }
}

// A preview, which has a target of its own, takes nothing.
function forget(request) {
  if (request.elt.matches("[hx-target]")) return;
  for (const draft of drafts.values()) {
    if (!draft.isUnsent || !holders.has(draft.address) || !carries(request, draft)) continue;
    holders.get(draft.address).taken = draft.value;
    discard(draft);
  }
}

if (campaign) {
  for (const control of document.querySelectorAll(FIELD)) if (control.value !== control.defaultValue) keep(control); // Typed as the scripts loaded.
  meetForms();
  delegate("input", FIELD, (control) => keep(Object.assign(control, { taken: null })));
  on("drawn", meetForms);
  on("taken", forget);
}
