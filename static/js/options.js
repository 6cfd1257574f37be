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

// Like radio buttons, but the chosen one can be unticked.
delegate("change", ".chips input", (chip) => {
  if (chip.checked && chip.dataset.oneOf) {
    for (const other of chip.closest(".chips").querySelectorAll(`[data-one-of=${chip.dataset.oneOf}]`)) other.checked = other === chip;
  }
  showOdds();
});

on("drawn", showOdds);
showOdds();
