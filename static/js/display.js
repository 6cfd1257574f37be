// The table's display: full screen, sound, and staying awake where the browser allows it.

import { delegate, on } from "./state.js";

const NOTES = { success: [523, 784], failure: [220, 165], waiting: [440, 440], plain: [392] };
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

on("entry", (entry) => {
  if (!audio || !entry.matches(".rolled")) return;
  NOTES[Object.keys(NOTES).find((tone) => entry.classList.contains(tone))].forEach((note, place) => chime(note, place * 0.12));
});

const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
