// A form's points count down by the `data-cost` of each thing that is ticked or typed in it.

import { showing } from "./controls.js";
import { on } from "./state.js";

function countDown() {
  for (const points of document.querySelectorAll("[data-points]")) {
    const taken = [...points.closest("form").querySelectorAll("[data-cost]")].filter((each) => showing(each) && each.value.trim());
    const left = taken.reduce((sum, each) => sum - each.dataset.cost, Number(points.dataset.points));
    const text = `${points.dataset[left < 0 ? "over" : "left"]}: ${Math.abs(left)}`;
    if (points.textContent !== text) points.textContent = text;
    points.classList.toggle("overspent", left < 0);
  }
}

document.addEventListener("input", countDown);
on("drawn", countDown);
