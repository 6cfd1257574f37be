// Narrows the powers of a GM's character in a fight to those whose name or Word has what is typed.

import { delegate, on } from "./state.js";

const BOX = "[data-finds-powers]";
const sought = new Map(); // By the box's id, as the card is drawn again at every blow.

const folded = (text) => text.toLowerCase().replaceAll("ё", "е");

function narrow(box, opening) {
  const [card, words] = [box.closest(".foe-editor"), folded(box.value).split(" ").filter(Boolean)];
  for (const line of card.querySelectorAll("[data-power]")) {
    line.classList.toggle("unsought", !words.every((word) => folded(line.dataset.power).includes(word)));
  }
  for (const group of card.querySelectorAll(".fold:has([data-power])")) {
    const holdsMatch = Boolean(group.querySelector("[data-power]:not(.unsought)"));
    group.classList.toggle("unsought", !holdsMatch);
    if (opening) group.open = holdsMatch && words.length > 0;
  }
}

delegate("input", BOX, (box) => {
  sought.set(box.id, box.value);
  narrow(box, true);
});

function restore() {
  for (const box of document.querySelectorAll(BOX)) {
    if (!sought.get(box.id)) continue;
    if (box.value !== sought.get(box.id)) box.value = sought.get(box.id);
    narrow(box, true);
  }
}
on("drawn", restore);
on("morphed", restore);
