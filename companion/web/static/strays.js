// Touches that were meant for something else, and are ignored.
//
// A finger takes a moment to land. If the page changes in that moment, or the finger bounces, it
// comes down on a button that nobody chose. So an unseen shield lies on such a spot for a moment.
// The keyboard and a screen reader name their button, and meet no shield.

const FINGER = 48;
const LONGEST_HOLD = 800; // milliseconds for which a resting finger keeps the page as it is
const CLICK_DELAY = 60; // a click comes a little after its finger has lifted

/** Cover a rectangle of the screen for a moment. */
export function shield({ x, y, width, height }) {
  const cover = document.createElement("div");
  cover.className = "shield";
  cover.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  cover.onclick = (event) => event.stopPropagation(); // a browser steers taps to what answers them
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), parseFloat(getComputedStyle(cover).getPropertyValue("--moment")));
}

/** Keep the second half of a double tap from landing. */
export function shieldTap({ clientX, clientY, detail }) {
  if (detail) shield({ x: clientX - FINGER / 2, y: clientY - FINGER / 2, width: FINGER, height: FINGER });
}

/** Make a change, and shield each spot where it puts one button in the place of another. */
export function changeGently(root, change) {
  const spots = [...root.querySelectorAll("button[value]")]
    .map((button) => ({ button, label: labelOf(button), box: button.getBoundingClientRect() }))
    .filter(({ button, box }) => buttonAt(box) === button);
  change();
  const taken = spots.filter(({ label, box }) => (labelOf(buttonAt(box)) ?? label) !== label);
  for (const { box } of taken) shield(box);
}

const labelOf = (button) => button?.getAttribute("aria-label");

function buttonAt({ x, y, width, height }) {
  return document.elementsFromPoint(x + width / 2, y + height / 2).find((it) => it.matches("button[value]"));
}

/** Wrap a function so that, while a finger is on a button, only its last call is kept for later. */
export function afterTheFinger(show) {
  let [timer, waiting] = [null, null];
  const holdFor = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const due = waiting;
      timer = waiting = null;
      if (due) show(due);
    }, milliseconds);
  };
  addEventListener("pointerdown", ({ target }) => target.closest("button") && holdFor(LONGEST_HOLD));
  addEventListener("pointerup", () => timer && holdFor(CLICK_DELAY));
  for (const end of ["click", "pointercancel"]) addEventListener(end, () => timer && holdFor(0));
  return (value) => (timer ? (waiting = value) : show(value));
}
