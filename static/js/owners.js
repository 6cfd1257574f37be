// What is unsaved belongs to a seat. Once this browser has lost that seat, the pages that need no server stop listing it
// (installed/notice.js). It is not deleted, as its writer may come back.

import { PREFIX, stored, viewer } from "./drafts.js";

const LOST = "gloaming-lost";
const KEPT_FOR = 30 * 86400_000; // A form may never come back.

const campaignOf = (path) => path.match(/\/campaigns\/(\d+)\//)?.[1];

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
  const held = owners.size ? (await (await fetch("/installed/sheets/", { cache: "no-store" })).json()).owners : [];
  const lost = [...owners].filter((owner) => !held.includes(owner));
  stored((storage) => (lost.length ? storage.setItem(LOST, JSON.stringify(lost)) : storage.removeItem(LOST)));
}

if (!location.pathname.startsWith("/display/")) noteLostSeats().catch(() => {}); // The next page tries again.
