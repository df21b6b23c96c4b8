// Shows each drawing that the host sends, and sends back each tap.

import { MapView } from "./map.js";
import { morph } from "./morph.js";

const screen = document.getElementById("screen");
const { link, page } = document.body.dataset;
const query = new URLSearchParams({ page, lang: document.documentElement.lang });
const map = new MapView(screen);
let tab = "play";

function dress() {
  for (const it of screen.querySelectorAll(".panel")) it.classList.toggle("open", it.dataset.panel === tab);
  for (const it of screen.querySelectorAll("[role=tab]")) it.setAttribute("aria-selected", it.dataset.opens === tab);
  map.show(screen.querySelector(".map"));
}
dress();

new EventSource(`${link}/events?${query}`).onmessage = ({ data }) => {
  const { step, html } = JSON.parse(data);
  morph(screen, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  screen.dataset.step = step;
  dress();
};

screen.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  tab = button?.dataset.opens ?? tab;
  dress();
  if (button?.dataset.dialog) document.getElementById(button.dataset.dialog).showModal();
  if (!button?.value) return;
  const body = JSON.stringify({ step: Number(screen.dataset.step), key: button.value });
  fetch(`${link}/tap?${query}`, { method: "POST", body, headers: { "Content-Type": "application/json" } });
});
