// Measures a page for fit.py, and gives a line for each fault.
async () => {
  await document.fonts.ready;
  const faults = new Set();
  const name = (it) => `${it.localName} "${(it.ariaLabel ?? it.textContent).trim().slice(0, 40)}"`;
  const lineage = (it) => (it ? [it, ...lineage(it.parentElement)] : []);
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true }) && !it.closest(".world, #banner, #offline");
  const meet = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  /** Give the part of a box that is in sight, and note a cut that no scrolling or "…" explains. */
  function inSight(element, whole) {
    let [box, scrollsX, scrollsY] = [whole, false, false];
    const clipTo = (frame) => {
      if (!scrollsX && (box.left < frame.left - 1 || box.right > frame.right + 1)) faults.add(`sticks out: ${name(element)}`);
      if (!scrollsY && (box.top < frame.top - 2 || box.bottom > frame.bottom + 2)) faults.add(`cut off: ${name(element)}`);
      box = meet(box, frame);
    };
    for (const it of lineage(element)) {
      const style = getComputedStyle(it);
      if (style.overflowX === "visible" || style.display === "contents") continue;
      const isShortened = style.textOverflow === "ellipsis";
      scrollsX ||= style.overflowX === "auto" || isShortened;
      scrollsY ||= style.overflowY === "auto" || isShortened;
      clipTo(it.getBoundingClientRect());
    }
    clipTo(screen);
    return box;
  }

  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function luminance(colours) {
    for (const colour of colours) {
      pixel.fillStyle = colour;
      pixel.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  function checkContrast(element) {
    if (element.closest(":disabled, svg")) return;
    const grounds = ["black", ...lineage(element).reverse().map((it) => getComputedStyle(it).backgroundColor)];
    const both = [luminance(grounds), luminance([...grounds, getComputedStyle(element).color])];
    if ((Math.max(...both) + 0.05) / (Math.min(...both) + 0.05) < 4.5) faults.add(`faint: ${name(element)}`);
  }

  function measure() {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const things = [];
    for (const element of [...root.querySelectorAll("button, summary, a[href]")].filter(isShown)) {
      const box = element.getBoundingClientRect();
      if (Math.min(box.width, box.height) < 47.5) faults.add(`small: ${name(element)}`);
      things.push({ element, box: inSight(element, box) });
    }
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const [element, range] = [texts.currentNode.parentElement, new Range()];
      if (!texts.currentNode.data.trim() || !isShown(element)) continue;
      checkContrast(element);
      range.selectNode(texts.currentNode);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        const box = inSight(element, { left, right, top: top + height / 5, bottom: bottom - height / 5 });
        const button = element.closest("button")?.getBoundingClientRect();
        if (button && (box.left < button.left - 1 || box.right > button.right + 1)) faults.add(`sticks out: ${name(element)}`);
        things.push({ element, box });
      }
    }
    things.forEach((one, at) => {
      for (const other of things.slice(0, at)) {
        const { left, right, top, bottom } = meet(one.box, other.box);
        const areKin = one.element.contains(other.element) || other.element.contains(one.element);
        if (right - left > 1 && bottom - top > 1 && !areKin) faults.add(`overlap: ${name(other.element)} and ${name(one.element)}`);
      }
    });
  }

  const tabs = document.querySelector("dialog[open]") ? [] : [...document.querySelectorAll("[role=tab]")].filter(isShown);
  const open = tabs.find((it) => it.ariaSelected === "true");
  measure();
  for (const tab of tabs.filter((it) => it !== open)) {
    tab.click();
    measure();
  }
  open?.click();
  return [...faults];
}
