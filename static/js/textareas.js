// Sizes text areas to their text, where CSS cannot, and keeps the page still under one.

import { delegate, on } from "./state.js";

// An area is collapsed to be measured. Its parent keeps its height meanwhile, or the page would shrink and lose its scroll.
// Each step is done for all of them at once, so that the page is laid out twice and not twice for each.
function fit(...all) {
  const areas = all.filter((area) => area.offsetParent);
  const held = areas.map((area) => area.parentElement.getBoundingClientRect().height);
  areas.forEach((area, place) => {
    area.parentElement.style.minHeight = `${held[place]}px`;
    area.style.height = "0";
  });
  const needed = areas.map((area) => area.scrollHeight + area.offsetHeight - area.clientHeight);
  areas.forEach((area, place) => {
    area.style.height = `${needed[place]}px`;
    area.parentElement.style.minHeight = "";
  });
}

if (!CSS.supports("field-sizing", "content")) {
  // It hears of an area that is shown or changes width. It may not resize one itself, so that waits for the next frame.
  const watcher = new ResizeObserver((changes) => requestAnimationFrame(() => fit(...changes.map(({ target }) => target))));
  const fitAll = () => {
    const areas = document.querySelectorAll("textarea");
    watcher.disconnect();
    areas.forEach((area) => watcher.observe(area));
    fit(...areas);
  };
  for (const type of ["input", "focusin", "focusout"]) delegate(type, "textarea", (area) => fit(area));
  document.addEventListener("toggle", fitAll, true);
  on("drawn", fitAll);
  fitAll();
}

// While one is written in, the page keeps its height down to the screen's foot. Or a dock that shrank would scroll it.
function hold() {
  const { body, activeElement } = document;
  const foot = Math.min(scrollY + innerHeight, body.offsetHeight);
  body.style.minHeight = activeElement?.matches("main textarea") && scrollY > 0 ? `${foot}px` : "";
}

for (const type of ["scroll", "focusin", "focusout"]) addEventListener(type, hold, { passive: true });
