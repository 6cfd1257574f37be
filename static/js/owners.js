// What is unsaved belongs to a seat. Once this browser has lost that seat, the pages that need no server stop listing it
// (installed/notice.js). It is not deleted, as its writer may come back.

import { PREFIX, stored, viewer } from "./drafts.js";

const LOST = "gloaming-lost";
const KEPT_FOR = 30 * 86400_000; // A form may never come back.

const campaignOf = (path) => path.match(/\/campaigns\/(\d+)\//)?.[1];

// A spare seat was merged into the player's own, and its words go with it. Says whether there were any.
function inherit({ campaign, spare, seat }) {
  const moves = [];
  const [from, to] = [spare, seat].map((each) => `gloaming-message:${campaign}:${each}`);
  const [message, newer] = [from, to].map((name) => JSON.parse(localStorage.getItem(name)));
  if (message && !newer) moves.push([from, to, message]); // Two are not joined, as their readers may differ.
  for (const [name, json] of Object.entries(localStorage)) {
    const draft = name.startsWith(PREFIX) && campaignOf(name) === campaign && JSON.parse(json);
    if (draft.viewer !== spare) continue;
    const address = draft.address.replace(`#${spare},`, `#${seat},`);
    moves.push([name, PREFIX + address, { ...draft, address, viewer: seat }]);
  }
  for (const [old, name, kept] of moves) {
    localStorage.removeItem(old);
    localStorage.setItem(name, JSON.stringify(kept));
  }
  return moves.length > 0;
}

async function noteLostSeats() {
  const owners = new Set(); // Each as "campaign:viewer".
  for (const [name, json] of stored(Object.entries) ?? []) {
    if (name.startsWith("gloaming-message:") && JSON.parse(json)) owners.add(name.replace(/.*?:/, ""));
    if (!name.startsWith(PREFIX)) continue;
    const draft = JSON.parse(json);
    if (draft.isUnsent && Date.now() - draft.at > KEPT_FOR) localStorage.removeItem(name);
    else owners.add(`${campaignOf(name)}:${draft.viewer ?? ""}`);
  }
  if (document.body.dataset.feed) owners.delete(`${campaignOf(location.pathname)}:${viewer}`);
  const { owners: held, merged } = owners.size ? await (await fetch("/installed/sheets/", { cache: "no-store" })).json() : {};
  if (merged?.seat === viewer && document.body.dataset.feed && inherit(merged)) location.reload();
  const lost = [...owners].filter((owner) => !held.includes(owner));
  stored((storage) => (lost.length ? storage.setItem(LOST, JSON.stringify(lost)) : storage.removeItem(LOST)));
}

if (!location.pathname.startsWith("/display/")) noteLostSeats().catch(() => {}); // The next page tries again.
