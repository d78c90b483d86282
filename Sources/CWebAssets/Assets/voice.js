// This module records a spoken task, has the server on the user's own machine transcribe it, and puts the words into
// the quick-add line. The user then confirms them like typed ones.
import { closest, findFirst } from "./dom.js";
import { showError } from "./feedback.js";
import { post } from "./requests.js";

const sampleRate = 16000;
const maxMilliseconds = 30000;

/** @type {MediaRecorder | null} */
let recorder = null;

/**
 * Browsers record in formats that whisper.cpp cannot read, so the sound is converted to 16-bit WAV.
 * @param {Blob} recording
 */
async function toWAV(recording) {
  const sound = await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(await recording.arrayBuffer());
  const samples = Int16Array.from(sound.getChannelData(0), (value) => Math.max(-1, Math.min(1, value)) * 0x7fff);
  const [pcm, channels, bytesPerSample, formatLength] = [1, 1, 2, 16];
  return new Blob([
    "RIFF", Uint32Array.of(36 + samples.byteLength), "WAVEfmt ", Uint32Array.of(formatLength),
    Uint16Array.of(pcm, channels), Uint32Array.of(sampleRate, sampleRate * bytesPerSample),
    Uint16Array.of(bytesPerSample, 8 * bytesPerSample), "data", Uint32Array.of(samples.byteLength), samples,
  ]);
}

/**
 * Returns the transcript, or null after showing why there is none. Without sound, this only checks the installation.
 * @param {Blob} sound
 * @returns {Promise<string | null>}
 */
async function transcribe(sound) {
  const reply = await post("/upload/speech", sound);
  if (!reply.error) return reply.message || "";
  showError(reply.error, reply.help || "");
  return null;
}

/**
 * Resolves once the user has pressed the button again, or the time is up.
 * @param {MediaStream} microphone
 * @returns {Promise<Blob>}
 */
function record(microphone) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => recorder && recorder.stop(), maxMilliseconds);
    recorder = new MediaRecorder(microphone);
    recorder.addEventListener("dataavailable", (event) => {
      clearTimeout(timer);
      for (const track of microphone.getTracks()) track.stop();
      recorder = null;
      resolve(event.data);
    });
    recorder.start();
  });
}

/** @param {HTMLElement} button */
async function dictate(button) {
  const form = /** @type {HTMLElement} */ (button.closest("form"));
  const input = /** @type {HTMLInputElement} */ (findFirst(form, "[name=text]"));
  button.setAttribute("aria-busy", "true");
  try {
    if ((await transcribe(new Blob())) === null) return;
    if (!navigator.mediaDevices) {
      showError("The browser allows the microphone only on a secure page.", "Start the server with --tls.");
      return;
    }
    const recording = record(await navigator.mediaDevices.getUserMedia({ audio: true }));
    button.setAttribute("aria-pressed", "true");
    const sound = await recording;
    button.setAttribute("aria-pressed", "false");
    const words = await transcribe(await toWAV(sound));
    if (words === null) return;
    input.value = `${input.value} ${words}`.trim();
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  } catch (error) {
    showError("Nothing was recorded.", error instanceof Error ? error.message : "");
  } finally {
    button.removeAttribute("aria-busy");
  }
}

export function watchVoice() {
  document.addEventListener("click", (event) => {
    const button = closest(event.target, "[data-dictate]");
    if (!button) return;
    if (recorder) recorder.stop();
    else if (!button.hasAttribute("aria-busy")) dictate(button);
  });
}
