// A seat's, the table's or a watcher's page: shows each drawing, and sends back each tap.
//
// The host draws everything. The page itself keeps only the open tab, the map's zoom and what its
// menu sets, and `dress` puts those on each drawing.

import { Connection } from "./connection.js";
import { allowSound, memory, stayAwake } from "./device.js";
import { MapView } from "./map.js";
import { morph } from "./morph.js";
import { Signals } from "./signals.js";
import { afterTheFinger, changeGently, shield, shieldTap } from "./strays.js";

const STAGE = "play";
const root = document.documentElement;
const screen = document.getElementById("screen");
const all = (selector) => screen.querySelectorAll(selector);
const page = () => screen.querySelector(".page");

const map = new MapView(screen, shield);
const signals = new Signals(document.getElementById("banner"));
let tab = STAGE;
let hasActed = false; // whether the next drawing answers a tap made here

const connection = new Connection(
  document.body.dataset.link,
  new URLSearchParams({ page: document.body.dataset.page, lang: root.lang }),
  {
    drawn: afterTheFinger(show),
    changed: (isInReach) => document.body.classList.toggle("offline", !isInReach),
    moved(link) {
      history.replaceState(null, "", link + location.search);
    },
    gone() {
      document.body.replaceChildren(document.getElementById("gone").content);
      document.title = "Tableside";
    },
  },
);

function show({ step, html }) {
  if (!screen.isConnected) return;
  const { asks, scene } = page().dataset;
  changeGently(screen, () => {
    morph(screen, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    screen.dataset.step = step;
    const now = page().dataset;
    if (hasActed && now.asks && now.asks !== asks) tab = STAGE;
    dress();
    if (now.asks !== asks || now.scene !== scene) document.getElementById(`panel-${STAGE}`).scrollTop = 0;
  });
  hasActed = false;
  signals.tell(page(), step);
}

function dress() {
  if (!document.getElementById(`panel-${tab}`)) tab = STAGE;
  for (const it of all(".panel")) it.classList.toggle("open", it.dataset.panel === tab);
  for (const it of all("[role=tab]")) it.setAttribute("aria-selected", it.dataset.opens === tab);
  for (const it of all("[data-setting=sound]")) it.setAttribute("aria-pressed", !signals.isSilent);
  for (const it of all("[data-setting=fullscreen]")) it.hidden = !document.fullscreenEnabled;
  const shownMap = screen.querySelector(".map");
  if (shownMap || page().dataset.hasMap === "true") map.fetchGround(`${location.pathname}/map.jpg?lang=${root.lang}`);
  map.show(shownMap);
}

const settings = {
  language({ lang }) {
    memory.set("language", lang);
    location.replace(`?lang=${lang}`);
  },
  sound() {
    signals.isSilent = !signals.isSilent;
    memory.set("sound", signals.isSilent ? "off" : "on");
  },
  fullscreen(button) {
    button.closest("dialog").close();
    if (document.fullscreenElement) document.exitFullscreen();
    else root.requestFullscreen();
  },
};

async function send(button) {
  hasActed = true;
  button.setAttribute("aria-busy", true);
  await connection.tap(Number(screen.dataset.step), button.value);
  button.removeAttribute("aria-busy");
}

screen.addEventListener("click", (event) => {
  if (document.body.matches(".seat")) allowSound();
  if (event.target.matches("dialog")) event.target.close(); // its backdrop
  const button = event.target.closest("button");
  if (!button) return;
  const { opens, dialog, setting, repeats, stays } = button.dataset;
  if (button.value) {
    send(button);
    if (repeats === undefined && stays === undefined) button.closest("dialog")?.close();
  }
  if (button.matches(".close")) button.closest("dialog").close();
  if (dialog) document.getElementById(dialog).showModal();
  if (setting) settings[setting](button);
  tab = opens ?? tab;
  dress();
  if (repeats === undefined && !button.matches("[role=tab]")) shieldTap(event);
});

screen.addEventListener("keydown", ({ key, target }) => {
  if (!target.matches("[role=tab]")) return;
  const next = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  next?.focus();
  next?.click();
});

const language = memory.get("language");
if (language && language !== root.lang && !location.search) location.replace(`?lang=${language}`);
signals.isSilent = memory.get("sound") === "off";
root.style.cssText = page().style.cssText;
document.querySelector("meta[name=theme-color]").content = root.style.getPropertyValue("--ground");
dress();
signals.tell(page(), Number(screen.dataset.step));
stayAwake();
