// Tells a person what a new drawing means for them: their go, a highlight, or news.

import { buzz, chime } from "./device.js";

const HIGHLIGHT = 2800; // milliseconds on show
const NEWS = 6000;

export class Signals {
  isSilent = false;
  #banner;
  #timer = 0;
  #last = null;

  /** The `banner` lies over the page's header. It takes no touch, and any touch ends it. */
  constructor(banner) {
    this.#banner = banner;
    addEventListener("pointerdown", () => this.#show([]));
  }

  /** Tell what is new on a page. What was there when it was opened is not new. */
  tell(page, step) {
    const [highlight, lines] = [page.querySelector(".highlight"), [...page.querySelectorAll(".news > p")]];
    const now = { step, isMyGo: page.matches(".my-go"), news: lines.map((it) => it.textContent) };
    const last = this.#last ?? now;
    this.#last = now;
    document.title = page.dataset.title;
    if (now.isMyGo && !last.isMyGo) {
      buzz();
      if (!this.isSilent) chime();
    }
    if (step === last.step) return;
    const goesOn = last.news.length < lines.length && last.news.every((line, at) => line === now.news[at]);
    const fresh = lines.slice(goesOn ? last.news.length : 0);
    const isStillCheering = step > last.step && this.#banner.querySelector(".highlight");
    if (highlight) this.#show([highlight], HIGHLIGHT, () => this.#show(fresh, NEWS));
    else if (!isStillCheering) this.#show(fresh, NEWS);
  }

  #show(parts, milliseconds, next = () => this.#show([])) {
    clearTimeout(this.#timer);
    this.#banner.replaceChildren(...parts.map((it) => it.cloneNode(true)));
    if (parts.length) this.#timer = setTimeout(next, milliseconds);
  }
}
