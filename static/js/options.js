// The chips beside roll buttons. The server sends each button's odds for every choice; this only picks one.

import { delegate, on } from "./state.js";

function showOdds() {
  for (const odds of document.querySelectorAll("[data-options] [data-odds]")) {
    const chips = document.getElementById(odds.closest("[data-options]").dataset.options);
    if (!chips) continue;
    const ticked = [...chips.querySelectorAll(":checked")].map((chip) => chip.dataset.option ?? chip.value);
    const { options, labels } = JSON.parse(odds.dataset.odds);
    const label = labels[options.filter((option) => ticked.includes(option)).join(" ")];
    if (odds.textContent !== label) odds.textContent = label;
  }
}

// Like radio buttons, but the chosen one can be unticked. A `data-several` chip lifts the limit.
delegate("change", ".chips input", (chip) => {
  const [chips, kind] = [chip.closest(".chips"), chip.dataset.oneOf ?? chip.dataset.several];
  if (kind && !chips.querySelector(`[data-several=${kind}]:checked`)) {
    const ticked = [...chips.querySelectorAll(`[data-one-of=${kind}]:checked`)];
    for (const other of ticked) other.checked = other === (chip.checked ? chip : ticked[0]);
  }
  const list = chip.closest("details.many");
  if (list) {
    list.open = false;
    list.querySelector("summary").focus();
  }
  showOdds();
});

on("drawn", showOdds);
showOdds();
