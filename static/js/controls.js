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
  if (showing(control) === control.base) return;
  show(control, control.base);
  if (control === document.activeElement && control.matches("[data-number]")) control.select();
}

// Brings a text that is in use up to date, unless it changed on both sides of the caret, which would lose its place.
export function follow(control, text) {
  const old = control.value;
  const shortest = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === text[start]) start++;
  while (end < shortest - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  if (start < control.selectionStart && control.selectionStart < old.length - end) return;
  if (old !== text) control.setRangeText(text.slice(start, text.length - end), start, old.length - end, "preserve");
  control.base = text;
}
