// A few sounds, made from oscillators and noise so that there is nothing to download.

import { recall, remember } from "./storage.js";

const button = document.querySelector("#mute");
let muted = recall("friday-muted") === "yes";
let context = null;
let rest = 0;

// Each note: start, length, from Hz, to Hz, wave or "noise", loudness.
const SOUNDS = {
  turn: [[0, 0.5, 660, 660, "sine", 0.16], [0.14, 0.8, 990, 990, "sine", 0.12]],
  chat: [[0, 0.09, 880, 1100, "sine", 0.06]],
  step: [[0, 0.09, 420, 160, "noise", 0.25]],
  card: [[0, 0.13, 1800, 4200, "noise", 0.12]],
  dice: [0, 0.07, 0.17, 0.24, 0.36].map((at) => [at, 0.04, 2600, 1500, "noise", 0.3]),
  sighting: [[0, 1.2, 1245, 1319, "sawtooth", 0.025], [0, 1.2, 1319, 1397, "sawtooth", 0.025], [0, 1, 62, 55, "sine", 0.3]],
  kill: [[0, 0.2, 5000, 700, "noise", 0.35], [0.12, 0.9, 110, 34, "triangle", 0.5]],
  chapter: [[0, 2.6, 73, 73, "triangle", 0.25], [0.3, 2.3, 110, 110, "sine", 0.14], [0.6, 2, 156, 156, "sine", 0.1]],
  win: [294, 370, 440, 587].map((pitch, n) => [n * 0.16, 1.3, pitch, pitch, "triangle", 0.1]),
};

function noise(length) {
  const buffer = context.createBuffer(1, context.sampleRate * length, context.sampleRate);
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  return new AudioBufferSourceNode(context, { buffer });
}

export function sound(name) {
  if (muted || !navigator.userActivation?.hasBeenActive) return;
  (context ??= new AudioContext()).resume();
  // A running context keeps the sound hardware awake.
  clearTimeout(rest);
  rest = setTimeout(() => context.suspend(), 3000);
  for (const [after, length, from, to, wave, loudness] of SOUNDS[name] ?? []) {
    const at = context.currentTime + after;
    const source = wave === "noise" ? noise(length) : new OscillatorNode(context, { type: wave });
    const tuned = wave === "noise" ? source.connect(new BiquadFilterNode(context, { type: "bandpass" })) : source;
    const volume = new GainNode(context, { gain: 0 });
    tuned.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + length);
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.01).exponentialRampToValueAtTime(0.001, at + length);
    tuned.connect(volume).connect(context.destination);
    source.start(at);
    source.stop(at + length);
  }
}

// Safari lets a context start only during a press.
addEventListener("click", () => sound("nothing"), { once: true });

button?.setAttribute("aria-pressed", muted);
button?.addEventListener("click", () => {
  muted = !muted;
  remember("friday-muted", muted ? "yes" : "no");
  button.setAttribute("aria-pressed", muted);
});
