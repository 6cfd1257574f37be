// Makes the page equal to HTML from the server, without disturbing whoever is using it.
// Elements stay in place, so focus, caret and scroll do too. What a person has typed, ticked or opened stays.

const OWN_ATTRIBUTES = new Set(["open", "aria-expanded", "aria-invalid", "aria-describedby", "style", "data-online"]);

export const isText = (control) => control.matches("textarea, input:not([type=checkbox], [type=radio], [type=hidden], [type=file])");

// The value that the server last gave a control, as against the one that is showing.
export function given(control) {
  if (control.matches("select")) return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;
  return control.matches("[type=checkbox], [type=radio]") ? control.defaultChecked : control.defaultValue;
}

export const showing = (control) => (control.matches("[type=checkbox], [type=radio]") ? control.checked : control.value);

export function show(control, value) {
  if (showing(control) !== value) control[typeof value === "boolean" ? "checked" : "value"] = value;
  control.base = value;
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!OWN_ATTRIBUTES.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!OWN_ATTRIBUTES.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphControl(old, fresh, cursor) {
  if (cursor < old.savedAt) return; // Drawn before this control's own last save.
  const [before, after, shown] = [given(old), given(fresh), showing(old)];
  const saves = "save" in old.dataset;
  const inUse = old.dirty || (isText(old) && (saves ? old === document.activeElement : shown !== before));
  old.base ??= before;
  if (inUse && isText(old) && shown === before) old.value = shown; // Or the browser would follow the new default.
  copyAttributes(old, fresh);
  if (old.matches("select")) morphChildren(old, fresh, cursor);
  else if (old.matches("textarea") && before !== after) old.defaultValue = after;
  const stays = inUse || (!saves && before === after);
  if (!stays) show(old, after);
  else if (showing(old) !== shown) old[typeof shown === "boolean" ? "checked" : "value"] = shown;
  if (old.selectedIndex === -1) show(old, after); // Its option has gone.
}

const alike = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id;
const isKept = (node) => node.hasAttribute?.("data-keep");

function morphChildren(parent, freshParent, cursor) {
  const freshNodes = [...freshParent.childNodes];
  const wanted = new Set(freshNodes.map((node) => node.id));
  for (const child of [...parent.children]) if (child.id && !wanted.has(child.id) && !isKept(child)) child.remove();
  let next = parent.firstChild;
  for (const fresh of freshNodes) {
    let match = next;
    while (match && (isKept(match) || !alike(match, fresh))) match = fresh.nodeType === Node.ELEMENT_NODE && match.nextSibling;
    if (!match) {
      parent.insertBefore(fresh, next);
      continue;
    }
    // What lies before the match moves behind it, as moving the match itself would cost it the focus.
    while (next !== match) {
      const passed = next;
      next = next.nextSibling;
      if (passed.id && !isKept(passed)) parent.append(passed);
      else if (!isKept(passed)) passed.remove();
    }
    next = match.nextSibling;
    morph(match, fresh, cursor);
  }
  while (next) {
    const extra = next;
    next = next.nextSibling;
    if (!isKept(extra)) extra.remove();
  }
}

export function morph(old, fresh, cursor) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.matches("input:not([type=hidden], [type=file]), textarea, select")) {
    morphControl(old, fresh, cursor);
  } else {
    copyAttributes(old, fresh);
    morphChildren(old, fresh, cursor);
  }
}
