// A sheet's parts. A phone shows one, and this device remembers which. A wide screen shows them all.

import { delegate, emit, on } from "./state.js";

const nav = document.getElementById("sheet-nav");
const tabs = () => [...nav.querySelectorAll("[role=tab]")];
const partOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

const YEAR = 365 * 24 * 3600;
const remembered = document.cookie.match(/gloaming_tab=([\w-]+)/)?.[1];
let chosen = (tabs().find((tab) => tab.id === remembered) ?? tabs()[0]).id;

function show() {
  for (const tab of tabs()) {
    tab.setAttribute("aria-selected", tab.id === chosen);
    tab.tabIndex = tab.id === chosen ? 0 : -1;
    partOf(tab).classList.toggle("away", tab.id !== chosen);
  }
}

function choose(tab) {
  chosen = tab.id;
  show();
  emit("tab");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs TLS.
  document.cookie = `gloaming_tab=${chosen}; path=${location.pathname}; max-age=${YEAR}; samesite=lax`;
}

delegate("click", "[role=tab]", choose);

delegate("keydown", "[role=tab]", (tab, event) => {
  const place = tabs().indexOf(tab);
  const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey) return;
  event.preventDefault();
  const target = tabs().at(next % tabs().length);
  choose(target);
  target.focus();
});

on("wanted", (element) => {
  const tab = tabs().find((each) => partOf(each).contains(element));
  if (tab) choose(tab);
});
on("morphed", show);
show();
