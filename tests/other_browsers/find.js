// Finds what is shown by its role and the start of its name, and describes it. WebKit's driver has no such look-up.
// With `reach`, it is scrolled to, and counts as found only if nothing covers it.
({ role, name, within, reach }) => {
  const ROLES = {
    button: "button, summary",
    link: "a[href]",
    tab: "[role=tab]",
    radio: "[type=radio]",
    field: "input, textarea, select",
    log: "[role=log]",
    img: "[role=img]",
  };
  const spoken = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    return node.ariaHidden === "true" ? "" : (node.ariaLabel ?? [...node.childNodes].map(spoken).join(" "));
  };
  const nameOf = (it) => (it.ariaLabel ?? spoken(it.labels?.[0] ?? it)).replace(/\s+/g, " ").trim();
  const region = within ? document.querySelector(`[aria-label="${within}"]`) : document;
  const shown = [...region.querySelectorAll(ROLES[role])].filter((it) => it.checkVisibility());
  const named = shown.filter((it) => `${nameOf(it)} `.replace(":", " ").startsWith(`${name} `));
  const found = named.find((it) => nameOf(it) === name) ?? named[0];
  if (!found) return null;
  if (reach) found.scrollIntoView({ block: "center" });
  const box = found.getBoundingClientRect();
  const [x, y] = [(box.left + box.right) / 2, (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2].map(Math.round);
  if (reach && !found.contains(document.elementFromPoint(x, y))) return null;
  const { value, href, scrollHeight, clientHeight } = found;
  return { x, y, top: box.top, bottom: box.bottom, value, href, text: found.textContent, hidden: scrollHeight - clientHeight };
}
