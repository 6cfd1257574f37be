// Entering a number's field selects it, so that typing replaces it.

import { delegate } from "./state.js";

let entered = null;

delegate("focusin", "[data-number]", (control) => control.select());
delegate("mousedown", "[data-number]", (control) => (entered = control === document.activeElement ? null : control));

// WebKit would drop the selection as the click that made it ends.
delegate("mouseup", "[data-number]", (control, event) => {
  if (control !== entered) return;
  entered = null;
  event.preventDefault();
  control.select();
});
