// Announces, in view, each draft that has a problem and whose field is out of sight. With no field, it shows the text too.

import { discard, drafts } from "./drafts.js";
import { fieldAt, hangNotes, noteOf, tell } from "./notes.js";
import { toast } from "./notices.js";
import { delegate, emit, isClosed, made, on, phrase, state } from "./state.js";

const tray = made("div", "unsaved");
tray.setAttribute("aria-live", "polite");
document.body.append(tray);

// The bar grows while the server is away, and must not be covered then.
const bar = document.querySelector(".bar");
if (bar) new ResizeObserver(() => (tray.style.top = isClosed() ? `${bar.offsetHeight + 4}px` : "")).observe(bar);

// The margins allow for the bar and, on a phone, the dock.
const watcher = new IntersectionObserver(
  (sightings) => {
    for (const { target, isIntersecting } of sightings) target.inView = isIntersecting;
    announce();
  },
  { rootMargin: "-48px 0px -140px 0px" },
);

const folded = new WeakSet(); // Cards that were put away while their drafts wait for the server.

let sought = null; // The draft whose editor "Show" has opened, until its field comes.

// The editor that would bring a draft's field, unless it has answered without it, or failed to.
function editorOf(draft) {
  const editor = draft.editors?.map((id) => document.getElementById(id)).find(Boolean);
  const hasAnswered = editor?.open && editor.querySelector(":scope > [data-loaded], :scope > :is(.loaded, .stand-in), :scope > div > .error");
  return hasAnswered || draft.problem?.kind === "deleted" ? null : editor;
}

function shapeOf(draft) {
  const control = fieldAt(draft.address);
  const unseen = state.stranded && draft.isWords && !folded.has(draft) ? "card" : "pointer";
  if (!control && editorOf(draft)) return unseen;
  if (!control) return folded.has(draft) && draft.problem.kind === "away" ? "pointer" : "card";
  watcher.observe(noteOf(control));
  return noteOf(control).inView === false ? unseen : null;
}

function noticeOf(shape, draft, label) {
  const old = [...tray.children].find((notice) => notice.dataset.draft === draft.address && notice.matches(`.${shape}`));
  const notice = old ?? tray.appendChild(document.getElementById(`unsaved-${shape}`).content.firstElementChild.cloneNode(true));
  notice.dataset.draft = draft.address;
  if (notice.querySelector("b").textContent !== label) notice.querySelector("b").textContent = label;
  return notice;
}

function cardOf(draft) {
  const card = noticeOf("card", draft, draft.label ?? "");
  const { kind } = draft.problem;
  const isSafe = kind === "away" || (kind === "deleted" && !draft.isWords); // A button that erases words says so.
  tell(card.querySelector(".note"), draft.problem);
  card.querySelector("textarea").value = draft.value;
  for (const part of card.querySelectorAll("textarea, [data-copy-draft]")) part.hidden = !draft.isWords;
  for (const button of card.querySelectorAll("[data-dismiss]")) button.hidden = isSafe === button.matches(".danger");
  return card;
}

// One pointer names them all and leads to the first, so that little of the page is covered.
function announce() {
  const troubled = [...drafts.values()].filter((draft) => draft.problem);
  const notices = troubled.filter((draft) => shapeOf(draft) === "card").map(cardOf);
  const unseen = troubled.filter((draft) => shapeOf(draft) === "pointer");
  if (unseen.length) notices.push(noticeOf("pointer", unseen[0], unseen.map((draft) => draft.label).join(", ")));
  for (const notice of [...tray.children]) if (!notices.includes(notice)) notice.remove();
}

on("draft", announce);
on("stranded", announce);
on("drawn", () => (sought ? reveal(sought) : announce()));

function reveal(draft) {
  const control = fieldAt(draft.address);
  const editor = !control && editorOf(draft);
  sought = editor ? draft : null;
  if (control || editor) emit("wanted", control ?? editor);
  for (let fold = control ?? editor; fold; fold = fold.parentElement.closest("details")) if (fold !== control) fold.open = true;
  announce();
  if (!control) return;
  control.focus({ preventScroll: true });
  hangNotes();
  noteOf(control).scrollIntoView({ block: "center" });
}

delegate("click", ".unsaved [data-show]", (button) => {
  const draft = drafts.get(button.dataset.draft);
  folded.delete(draft);
  reveal(draft);
});

delegate("click", "[data-copy-draft]", (button) => {
  button.closest(".field, .card").querySelector("textarea, input").select();
  if (document.execCommand("copy")) toast(phrase("copied"), "told"); // Plain HTTP has no clipboard API.
});

delegate("click", ".unsaved [data-dismiss]", (button) => {
  const draft = drafts.get(button.closest("[data-draft]").dataset.draft);
  if (draft.problem.kind !== "away") return discard(draft);
  folded.add(draft);
  announce();
});
