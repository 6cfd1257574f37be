// The table's display: its passing moments, full screen, sound, and staying awake where the browser allows it.

import { delegate, on } from "./state.js";

const NOTES = { success: [523, 784], failure: [220, 165], waiting: [440, 440], plain: [392] };
const TOLL = [262, 196, 131];
const [TURNING, CAPTION] = [3500, 8000]; // Milliseconds.
let audio = null;

delegate("click", "[data-full-screen]", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()));

// Browsers allow sound only after a tap, so it starts off.
const showSound = () => document.querySelector("[data-sound]").setAttribute("aria-pressed", Boolean(audio));
on("drawn", showSound);
delegate("click", "[data-sound]", () => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  showSound();
});

function chime(frequency, delay) {
  const start = audio.currentTime + delay;
  const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.4);
}

// These leave no mark on the page, so that it stays equal to the server's.
const pass = (element, duration) => element.animate({ opacity: [0, 1, 1, 0], offset: [0, 400 / duration, 1 - 900 / duration] }, duration);

function announceTier(words) {
  document.querySelector(".turning")?.remove();
  const veil = Object.assign(document.createElement("div"), { className: "turning", textContent: words });
  veil.setAttribute("aria-hidden", "true"); // The log says it too.
  veil.dataset.keep = "";
  document.body.append(veil);
  pass(veil, TURNING).onfinish = () => veil.remove();
  if (audio) TOLL.forEach((note, place) => chime(note, place * 0.35));
}

let caption;
let isStageNew = false; // Then the entry that tells of it says nothing more.
on("morphed", (region) => {
  if (region.id !== "stage") return;
  caption?.cancel();
  isStageNew = true;
  queueMicrotask(() => (isStageNew = false));
});

on("entry", (entry) => {
  const crossing = entry.querySelector(".crossing");
  if (crossing) announceTier(crossing.textContent);
  caption?.cancel();
  if (!document.getElementById("stage").hidden && !isStageNew && !entry.matches(".large")) caption = pass(entry, CAPTION);
});

on("entry", (entry) => {
  if (!audio || !entry.matches(".rolled")) return;
  NOTES[Object.keys(NOTES).find((tone) => entry.classList.contains(tone))].forEach((note, place) => chime(note, place * 0.12));
});

const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
