// Announces, in view, each draft that has a problem and whose field is out of sight. With no field, it shows the text too.

import { discard, drafts } from "./drafts.js";
import { fieldAt, keepOnScreen, noteOf, tell } from "./notes.js";
import { delegate, made, on } from "./state.js";

const tray = made("div", "unsaved");
tray.setAttribute("aria-live", "polite");
document.body.append(tray);

// The margins allow for the bar and, on a phone, the dock.
const watcher = new IntersectionObserver(
  (sightings) => {
    for (const { target, isIntersecting } of sightings) target.inView = isIntersecting;
    announce();
  },
  { rootMargin: "-48px 0px -140px 0px" },
);

function shapeOf(draft) {
  const control = fieldAt(draft.address);
  if (!control) return "card";
  watcher.observe(noteOf(control));
  return noteOf(control).inView === false ? "pointer" : null;
}

function noticeOf(draft, shape) {
  const old = [...tray.children].find((notice) => notice.dataset.draft === draft.address && notice.matches(`.${shape}`));
  const notice = old ?? tray.appendChild(document.getElementById(`unsaved-${shape}`).content.firstElementChild.cloneNode(true));
  notice.dataset.draft = draft.address;
  if (!old) notice.querySelector("b").textContent = draft.label ?? "";
  if (shape === "card") {
    tell(notice.querySelector(".note"), draft.problem);
    for (const part of notice.querySelectorAll("textarea, [data-copy-draft]")) part.hidden = !draft.isWords;
    notice.querySelector("textarea").value = draft.value;
  }
  return notice;
}

function announce() {
  const shapes = [...drafts.values()].filter((draft) => draft.problem).map((draft) => [draft, shapeOf(draft)]);
  const notices = shapes.filter(([, shape]) => shape).map(([draft, shape]) => noticeOf(draft, shape));
  for (const notice of [...tray.children]) if (!notices.includes(notice)) notice.remove();
}

on("draft", announce);
on("drawn", announce);

delegate("click", ".unsaved [data-show]", (button) => {
  const control = fieldAt(button.dataset.draft);
  for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  control.focus({ preventScroll: true });
  keepOnScreen(noteOf(control));
  noteOf(control).scrollIntoView({ block: "center" });
});

delegate("click", "[data-copy-draft]", (button) => {
  button.closest(".card").querySelector("textarea").select();
  document.execCommand("copy"); // Plain HTTP has no clipboard API.
});

delegate("click", "[data-discard]", (button) => discard(drafts.get(button.closest("[data-draft]").dataset.draft)));
