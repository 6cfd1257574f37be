// Requests that the page makes through htmx on its own account, not for a tap: a draft's save, an editor's load.

import { made } from "./state.js";

const PATIENCE = 15000;

// Gives the XMLHttpRequest once it is answered, or null if it never is. Whoever asks draws the answer and tells of failure.
export async function errand(verb, path, { values, headers } = {}) {
  // htmx sends from an element on the page, one request at a time, and a draft's own field may be gone.
  const source = document.body.appendChild(Object.assign(made("span", "errand"), { hidden: true }));
  source.setAttribute("hx-request", JSON.stringify({ timeout: PATIENCE }));
  for (const name of ["confirm", "configRequest", "beforeSend"]) {
    source.addEventListener(`htmx:${name}`, (event) => event.stopPropagation());
  }
  let answer = null;
  const handler = (_source, { xhr }) => (answer = xhr);
  await htmx.ajax(verb, path, { source, values, headers, handler }).catch(() => null);
  source.remove();
  return answer;
}
