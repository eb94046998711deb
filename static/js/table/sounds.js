/** Quiet sounds, synthesized so that there is nothing to download. */

import { find } from "../common/dom.js";
import { preferences, remember } from "../common/preferences.js";
import { isCelebrated } from "./words.js";

/** @import { Session } from "./session.js" */

/** @type {AudioContext | null} Browsers allow one only after a tap or a key press. */
let audio = null;

/** @type {(context: AudioContext, at: number, seconds: number, volume: number) => AudioNode} */
function fadingOutput(context, at, seconds, volume) {
  const output = context.createGain();
  output.gain.setValueAtTime(0, at);
  output.gain.linearRampToValueAtTime(volume, at + 0.005);
  output.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  output.connect(context.destination);
  return output;
}

/** @type {(context: AudioContext, pitches: number[], gap: number, seconds: number, volume: number) => void} */
function notes(context, pitches, gap, seconds, volume) {
  pitches.forEach((frequency, index) => {
    const at = context.currentTime + index * gap;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    tone.connect(fadingOutput(context, at, seconds, volume));
    tone.start(at);
    tone.stop(at + seconds);
  });
}

/**
 * A short hiss, like a card sliding over cloth.
 * @param {AudioContext} context
 */
function swish(context) {
  const seconds = 0.12;
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 2600, Q: 0.7 });
  noise.connect(filter).connect(fadingOutput(context, context.currentTime, seconds, 0.16));
  noise.start();
}

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  card: swish,
  chips: (context) => notes(context, [2900, 3400], 0.045, 0.05, 0.04),
  turn: (context) => notes(context, [660, 880], 0.13, 0.45, 0.1),
  win: (context) => notes(context, [523, 659, 784], 0.08, 0.4, 0.06),
  fanfare: (context) => notes(context, [523, 659, 784, 1047, 1319], 0.07, 0.6, 0.06),
};

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (preferences.sound && audio?.state === "running") SOUNDS[name](audio);
}

/** @param {Session} session */
export function setUpSounds(session) {
  for (const type of ["click", "keydown"]) {
    document.addEventListener(type, () => {
      if (preferences.sound) (audio ??= new AudioContext()).resume().catch(() => {});
    });
  }

  // A phone's bar has no room for the button, so its menu has a switch.
  const [mute, inMenu] = [find("#mute", HTMLButtonElement), document.querySelector("#sound")];
  const draw = () => {
    mute.setAttribute("aria-pressed", String(!preferences.sound));
    if (inMenu instanceof HTMLInputElement) inMenu.checked = preferences.sound;
  };
  for (const control of [mute, inMenu]) {
    control?.addEventListener("click", () => {
      remember({ sound: !preferences.sound });
      draw();
    });
  }
  draw();

  session.eventShown.listen((event, frame, paced) => {
    if (!paced) return;
    if (["card", "dealer_card", "reveal"].includes(event.type)) play("card");
    if (event.type === "card" && isCelebrated(event)) play("fanfare");
    if (event.type === "closed" && !frame.tournament) play("fanfare");
    if (event.type === "bet" || event.type === "sealed") play("chips");
    if (event.type === "settled") {
      const won = frame.result?.seats.some((seat) => seat.player === session.view?.player && seat.net > 0);
      play(won ? "win" : "chips");
    }
  });
}
