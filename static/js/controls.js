// Inputs, text areas and selects, read and set in one way. Each may carry:
//   dirty    it holds something of the user's that the server has not taken
//   base     the value that the user started from
//   savedAt  the event that its last save wrote

const isTick = (control) => control.matches("[type=checkbox], [type=radio]");

export const isControl = (element) => element.matches("textarea, select, input:not([type=hidden], [type=file])");
export const isText = (control) => !isTick(control) && !control.matches("select");
export const showing = (control) => (isTick(control) ? control.checked : control.value);

// The value that the server last gave it.
export function given(control) {
  if (!control.matches("select")) return isTick(control) ? control.defaultChecked : control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
}

export function show(control, value) {
  control[isTick(control) ? "checked" : "value"] = value;
}

export function reset(control) {
  Object.assign(control, { dirty: false, base: given(control) });
  if (showing(control) !== control.base) show(control, control.base);
}
