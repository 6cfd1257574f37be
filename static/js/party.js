// A small region can stand for a larger one: when it is drawn, what is open within that one is loaded again.

import { emit, on } from "./state.js";

on("morphed", (region) => {
  const larger = document.getElementById(region.dataset.outdates);
  if (larger) emit("morphed", larger);
});
