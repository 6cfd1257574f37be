// Alt and a key presses whatever names it in aria-keyshortcuts, unless that would take a letter from someone typing.

import { isText } from "./controls.js";
import { countsEveryTap } from "./doubles.js";

const OPTION_TYPES = /Mac|iPhone|iPad/.test(navigator.platform);
const PLAIN_LETTER = /^[a-zа-яё]$/i;

// Elsewhere Alt leaves a letter as it is and types nothing. Any other key is the work of AltGr or a dead key.
function types({ target, key }) {
  if (!target.matches("input") || !isText(target) || key.startsWith("Arrow")) return false;
  return OPTION_TYPES || !PLAIN_LETTER.test(key);
}

document.addEventListener("keydown", (event) => {
  if (!event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.target.matches("textarea, select") || types(event)) return;
  // By the key's place, so that a Russian layout works too.
  const target = document.querySelector(`[aria-keyshortcuts="Alt+${CSS.escape(event.code.replace("Key", ""))}"]`);
  if (!target) return;
  event.preventDefault();
  if (event.repeat && !countsEveryTap(target)) return;
  if (target.matches("summary, input:not([type=checkbox])")) target.focus();
  target.click();
});
