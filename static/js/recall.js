// Find on this sheet, with no server. It answers as sheets/characters/lines.py does, by a rougher rule for endings.

import { reserved } from "./reserve.js";

const AROUND = 6;

const folded = (text) => text.toLowerCase().normalize("NFKD").replaceAll("и\u0306", "й").replace(/\p{M}/gu, "").replace(/[‘’ʼ]/g, "'");
const stemOf = (word) => word.replace(/^([а-я]{3,}?)[аеиоуыэюяйь]+(м[иу]?|х|в|го)?$/, "$1");

// Each line and long text: its id, its names and its text.
function* things() {
  for (const id of ["description", "notes"]) {
    const text = document.querySelector(`#${id} :is(textarea, .value)`);
    if (text) yield [id, "", text.value ?? text.textContent];
  }
  const armour = document.getElementById("armour");
  if (armour) yield [armour.id, [...armour.querySelectorAll("summary, label")].map((each) => each.textContent).join(" "), ""];
  const groups = new Map([...document.querySelectorAll("#lasting .listed")].map(({ id }) => [id, ""]));
  for (const group of document.querySelectorAll("[data-lines]")) {
    for (const id of group.dataset.lines.split(" ")) groups.set(id, group.dataset.name);
  }
  for (const [id, group] of groups) {
    const name = (document.getElementById(id) ?? reserved(id))?.querySelector("summary .name").textContent ?? "";
    const reading = reserved(`${id}-reading-body`) ?? document.getElementById(id); // The stash's texts are on the page.
    yield [id, `${name} ${group}`, reading?.querySelector(".prose")?.textContent ?? ""];
  }
}

function passage(stems, name, text) {
  const unnamed = stems.find((stem) => !folded(name).includes(stem));
  if (!unnamed) return "";
  const words = text.trim().split(/\s+/);
  const place = words.findIndex((word) => folded(word).includes(unnamed));
  const [start, end] = [Math.max(0, place - AROUND), place + AROUND + 1];
  return `${start ? "… " : ""}${words.slice(start, end).join(" ")}${end < words.length ? " …" : ""}`;
}

export function recall(query) {
  const stems = folded(query).split(/\s+/).map((word) => stemOf(word.replace(/^\p{P}+|\p{P}+$/gu, "") || word));
  const found = [...things()].filter(([, name, text]) => stems.every((stem) => folded(`${name} ${text}`).includes(stem)));
  return Object.fromEntries(found.map(([id, name, text]) => [id, passage(stems, name, text)]));
}
