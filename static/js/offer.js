// The offer to keep a copy stays away from a device that has answered it.

import { delegate, on } from "./state.js";

const KEY = "gloaming-offer-answered";
let answered;
try {
  answered = localStorage.getItem(KEY);
} catch {} // Without storage, it stays away until a reload.

const withdraw = () => document.getElementById(answered)?.remove();

// With several characters, each may be wanted.
delegate("click", ".keep-offer :is(button, .button:only-of-type)", (control) => {
  answered = control.closest(".keep-offer").id;
  try {
    localStorage.setItem(KEY, answered);
  } catch {}
  setTimeout(withdraw); // A link that has left its page downloads nothing.
});
on("drawn", withdraw);
withdraw();
