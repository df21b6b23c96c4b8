// What a page asks of its device: to remember, to stay awake, and to be heard and felt.

const CHIME = [587.3, 880]; // hertz
let audio = null;

/** What this browser remembers for the host. One that forbids storage remembers nothing. */
export const memory = {
  get(name) {
    try {
      return localStorage.getItem(name);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(name, value);
    } catch {}
  },
};

/** Keep the screen on. Browsers allow that only over HTTPS or on the host, and some after a tap. */
export function stayAwake() {
  let lock = null;
  const ask = async () => {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  };
  document.addEventListener("visibilitychange", ask);
  addEventListener("click", ask);
  ask();
}

/** Get ready to chime. A browser allows sound only from a tap on. */
export function allowSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function chime() {
  if (audio?.state !== "running") return;
  CHIME.forEach((frequency, index) => {
    const start = audio.currentTime + 0.14 * index;
    const [note, loudness] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    loudness.gain.setTargetAtTime(0.25, start, 0.004);
    loudness.gain.setTargetAtTime(0, start + 0.03, 0.09);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.7);
  });
}

export function buzz() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([90, 60, 90]);
}
