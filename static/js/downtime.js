// The downtime page: a faction that is yet to act opens at its first action.

import { delegate, on } from "./state.js";

let awaited = null; // The line whose actions are loading.

function focusAction() {
  const action = document.getElementById(awaited)?.querySelector("details[open] .faction-actions button");
  if (!action) return;
  action.focus({ preventScroll: true });
  action.closest(".faction").scrollIntoView();
  awaited = null;
}

delegate("click", "#yet-to-act a", (link, event) => {
  event.preventDefault();
  awaited = link.hash.slice(1);
  for (const fold of document.querySelectorAll(".faction > details")) fold.open = fold.parentElement.id === awaited;
  focusAction();
});
on("drawn", focusAction);
