// Sends the back camera's picture to the table: seldom while it is still, and at once when it stirs.

const LOOK_EVERY_MS = 25;
// The table reads a piece once it has been still for 60 ms, and is sure of it 80 ms later.
const STIRRED_EVERY_MS = 70;
const SETTLING_EVERY_MS = 90;
const STILL_EVERY_MS = 1000;
const FRAMES_AFTER_A_STIR = 12;
const GIVE_UP_MS = 4000;
const LONGEST_SIDE = 1920;
const QUALITY = 0.85;
// A token is a few pixels of the thumbnail. It has stirred if so many have changed by so much.
const THUMBNAIL = { side: 240, pixels: 3, levels: 20 };
const WANTED = {
  video: {
    facingMode: { ideal: "environment" },
    width: { ideal: 1920 },
    height: { ideal: 1080 },
    frameRate: { ideal: 30 },
  },
};

const video = document.querySelector("video");
const advice = document.getElementById("advice");
const tray = document.getElementById("tray");
const canvas = () => document.createElement("canvas");
const whole = canvas().getContext("2d", { alpha: false });
const small = canvas().getContext("2d", { willReadFrequently: true });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The name outlives a reload, so that the table does not take this phone for a second one.
const sender = (sessionStorage.sender ??= crypto.randomUUID());
let track = null;
let wakeLock = null;
let insists = false;
let isRefused = false; // by the person, or by the table

const isOverTray = () => sessionStorage.tray === "true";

function standOverTray(isSo) {
  sessionStorage.tray = isSo;
  tray.setAttribute("aria-pressed", isSo);
}

function show(state, lines = []) {
  document.body.dataset.state = state;
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = part.dataset.when !== state;
  }
  if (lines.join("") === advice.textContent) return;
  advice.replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
  );
}

async function openCamera() {
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia(WANTED);
    [track] = video.srcObject.getVideoTracks();
    show("starting");
  } catch ({ name }) {
    isRefused = name === "NotAllowedError"; // asking again unbidden would nag
    show(isRefused ? "refused" : "no-camera");
    await pause(STILL_EVERY_MS);
  }
}

async function keepAwake() {
  if (isRefused || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  document.getElementById("may-sleep").hidden = Boolean(wakeLock);
}

// Draws the picture in its present shape, which changes when the phone is turned.
function paint(context, longest) {
  const scale = Math.min(1, longest / Math.max(video.videoWidth, video.videoHeight));
  const width = Math.round(video.videoWidth * scale);
  const height = Math.round(video.videoHeight * scale);
  if (context.canvas.width !== width || context.canvas.height !== height) {
    Object.assign(context.canvas, { width, height });
  }
  context.drawImage(video, 0, 0, width, height);
  return context;
}

function thumbnail() {
  return paint(small, THUMBNAIL.side).getImageData(0, 0, small.canvas.width, small.canvas.height);
}

function differs(now, before) {
  if (now.width !== before?.width) return true;
  let changed = 0;
  for (let green = 1; green < now.data.length; green += 4) {
    if (Math.abs(now.data[green] - before.data[green]) > THUMBNAIL.levels) changed += 1;
  }
  return changed >= THUMBNAIL.pixels;
}

// Sends one frame, shows the answer, and says whether the table wants more.
async function send(isStill) {
  const picture = paint(whole, LONGEST_SIDE).canvas;
  // toBlob waits for the browser to be idle, which a page that shows video seldom is.
  const text = atob(picture.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const body = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) body[at] = text.charCodeAt(at);
  const query = new URLSearchParams({ sender, lang: document.documentElement.lang });
  if (isStill) query.set("still", "");
  if (isOverTray()) query.set("tray", "");
  if (insists) query.set("insists", "");
  try {
    const reply = await fetch(`${document.body.dataset.link}/frame?${query}`, {
      method: "POST",
      body,
      headers: { "Content-Type": "image/jpeg" },
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    if (query.has("insists")) insists = false;
    if (reply.status === 429) return true;
    if (reply.status === 404) {
      isRefused = true;
      track.stop();
      wakeLock?.release();
      show("shut-out");
      return false;
    }
    const { state, lines } = await reply.json();
    show(state, lines);
    return reply.ok;
  } catch {
    show("offline");
    return false;
  }
}

async function hasPicture() {
  if (document.hidden || isRefused) return false;
  if (track?.readyState !== "live") {
    await openCamera(); // sleep, a call or another app may have ended it
    await keepAwake();
    return false;
  }
  if (video.paused) video.play().catch(() => {});
  return !track.muted && video.readyState >= video.HAVE_CURRENT_DATA;
}

async function run() {
  let sent = null;
  let sentAt = -Infinity;
  let owed = 0;
  for (;;) {
    let rest = LOOK_EVERY_MS;
    if (await hasPicture()) {
      const now = performance.now();
      const seen = thumbnail();
      const hasStirred = differs(seen, sent);
      if (hasStirred) owed = FRAMES_AFTER_A_STIR;
      if (owed || insists || now - sentAt >= STILL_EVERY_MS) {
        [sent, sentAt] = [seen, now];
        const wantsMore = await send(!owed);
        owed = Math.max(owed - 1, 0);
        const nextAt = sentAt + (hasStirred ? STIRRED_EVERY_MS : SETTLING_EVERY_MS);
        rest = wantsMore ? nextAt - performance.now() : STILL_EVERY_MS;
      }
    }
    await pause(rest);
  }
}

document.addEventListener("visibilitychange", () => document.hidden || keepAwake());
document.addEventListener("click", keepAwake); // Safari gives the lock only in answer to a tap
document.getElementById("ask-again").addEventListener("click", () => (isRefused = false));
document.getElementById("insist").addEventListener("click", () => (insists = true));
tray.addEventListener("click", () => standOverTray(!isOverTray()));
standOverTray(isOverTray());
run();
