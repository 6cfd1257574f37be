// The reason for the next step of Darkness or Treasure. It rides on a tap outside its panel, so it exists only in sight:
// the panel stays open while it holds one, and shutting the panel empties it.

import { on } from "./state.js";

const panel = () => document.getElementById("set-counters");
const reason = () => document.getElementById("reason");

export const holdsReason = (pop) => pop === panel() && Boolean(reason().value.trim());

// Not "toggle", which may come after the next tap.
new MutationObserver(() => panel()?.open === false && (reason().value = "")).observe(document.body, { subtree: true, attributeFilter: ["open"] });

// A tap that fails gives it back.
on("drawn", () => reason()?.value.trim() && (panel().open = true));
