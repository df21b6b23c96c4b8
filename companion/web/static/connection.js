// The line to the host, which mends itself. routes.py describes what travels on it.

const SILENCE = 25_000; // milliseconds without even a beat, after which the line is taken for dead
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 3000;

/**
 * Calls `drawn` with each drawing, `changed` with whether the host is in reach, `moved` with a
 * renewed link, and `gone` once the link no longer admits.
 */
export class Connection {
  #link;
  #query;
  #listener;
  #stream = null;
  #timer = 0;
  #pause = FIRST_PAUSE;
  #isOver = false;

  constructor(link, query, listener) {
    [this.#link, this.#query, this.#listener] = [link, query, listener];
    addEventListener("online", () => this.#open());
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    // A browser opens only six connections to a host, and each scan of a code makes a new tab.
    const tabs = new BroadcastChannel("tableside");
    tabs.onmessage = () => document.hidden && this.#close();
    tabs.postMessage("opened");
    this.#open();
  }

  /** Send a tap. One that is lost is not sent again, since the game may have gone on. */
  async tap(step, key) {
    const reply = await fetch(`${this.#link}/tap?${this.#query}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ step, key }),
    }).catch(() => null);
    if (!reply?.ok) this.#retry();
  }

  #open() {
    if (this.#isOver) return;
    this.#close();
    const stream = (this.#stream = new EventSource(`${this.#link}/events?${this.#query}`));
    const on = (name, handle) =>
      stream.addEventListener(name, ({ data }) => {
        this.#awaitWord();
        handle(JSON.parse(data));
      });
    on("message", (drawing) => {
      this.#pause = FIRST_PAUSE;
      this.#listener.changed(true);
      this.#listener.drawn(drawing);
    });
    on("beat", () => {});
    on("link", ({ link }) => {
      this.#link = link;
      this.#listener.moved(link);
      this.#open();
    });
    on("gone", () => this.#end());
    on("replaced", () => this.#retry());
    stream.onerror = () => (stream.readyState === EventSource.CLOSED ? this.#askWhy() : this.#retry());
    this.#awaitWord();
  }

  #awaitWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE);
  }

  #retry() {
    if (this.#isOver) return;
    this.#close();
    this.#listener.changed(false);
    this.#timer = setTimeout(() => this.#open(), this.#pause);
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }

  async #askWhy() {
    this.#retry();
    const reply = await fetch(this.#link, { method: "HEAD" }).catch(() => null);
    if (reply?.status === 404) this.#end();
  }

  #close() {
    clearTimeout(this.#timer);
    this.#stream?.close();
  }

  #end() {
    this.#isOver = true;
    this.#close();
    this.#listener.gone();
  }
}
