// A map that pans, pinches and zooms, and keeps in sight the point that the game asks for.

const FINGER = 48; // a cell's size when the map is close, in pixels
const LEAST_CELL = 26; // the whole map is shown at first if that leaves a cell so large
const CLEARANCE = 72; // how far the top edge can be pulled down, from under the zoom button
const SLIP = 10; // a touch that moves further is a drag

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Where the map is looked at. It outlives its element, which a question may replace for a while. */
export class MapView {
  #shield;
  #ground = new Image();
  #element = null;
  #unit = null; // pixels to one of the map's units, or null until it has been chosen
  #centre = null;
  #frame = null;
  #followed = "";
  #fingers = new Map();
  #isDragged = false;
  #resizes = new ResizeObserver(() => this.#place());

  /** `shield` is given the map's rectangle whenever the map moves by itself. */
  constructor(root, shield) {
    this.#shield = shield;
    const onMap = (handle) => (event) => event.target.closest(".map") && handle(event);
    root.addEventListener("pointerdown", onMap((event) => this.#press(event)));
    root.addEventListener("wheel", onMap((event) => this.#wheel(event)), { passive: false });
    // Despite `touch-action`, Chromium takes a flick for an unseen glide, and drops the tap that follows.
    root.addEventListener("touchmove", onMap((event) => this.#isDragged && event.preventDefault()), { passive: false });
    root.addEventListener("click", onMap((event) => this.#click(event)), { capture: true });
    root.addEventListener("focusin", onMap(({ target }) => this.#reveal(target)));
    addEventListener("pointermove", (event) => this.#move(event));
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, ({ pointerId }) => this.#fingers.delete(pointerId));
    }
  }

  /** Take up the page's map after each drawing. */
  show(element) {
    const isSame = element === this.#element;
    if (!isSame) {
      this.#resizes.disconnect();
      if (element) this.#resizes.observe(element);
    }
    this.#element = element;
    if (!element) return;
    const hasShrunk = element.clientHeight > 0 && element.clientHeight < this.#frame?.height - FINGER;
    this.#place();
    const { follow } = element.dataset;
    if ((follow === this.#followed && !hasShrunk) || this.#fingers.size) return;
    this.#followed = follow;
    if (follow) this.#bringIntoSight(this.#follow, isSame);
  }

  get #size() {
    return [Number(this.#element.dataset.width), Number(this.#element.dataset.height)];
  }

  get #room() {
    return [this.#element.clientWidth, this.#element.clientHeight];
  }

  get #follow() {
    const { follow } = this.#element.dataset;
    return follow ? follow.split(" ").map(Number) : null;
  }

  get #wholeUnit() {
    return Math.min(...this.#room.map((length, axis) => length / this.#size[axis]));
  }

  get #closeUnit() {
    return Math.max(FINGER / (Number(this.#element.dataset.cell) || Infinity), 1.6 * this.#wholeUnit);
  }

  get #shownUnit() {
    return Math.max(this.#unit ?? 0, this.#wholeUnit);
  }

  /** Fetch the picture, unless it has come or is on its way. A style sheet would not try again. */
  fetchGround(address) {
    const picture = this.#ground;
    if (picture.naturalWidth || !picture.complete) return;
    picture.onload = () => document.body.style.setProperty("--map", `url("${address}")`);
    picture.src = address;
  }

  #place(glides = false) {
    if (!this.#element?.clientWidth) return;
    this.#holdStill();
    const [size, room, cell] = [this.#size, this.#room, Number(this.#element.dataset.cell)];
    if (this.#unit === null && cell && this.#follow) {
      this.#unit = cell * this.#wholeUnit < LEAST_CELL ? this.#closeUnit : 0;
      this.#centre = this.#follow;
    }
    const unit = this.#shownUnit;
    this.#centre = size.map((length, axis) => {
      const half = Math.min(room[axis] / unit, length) / 2;
      const slack = axis === 1 && unit > this.#wholeUnit ? CLEARANCE / unit : 0;
      return clamp(this.#centre?.[axis] ?? length / 2, half - slack, length - half);
    });
    const corner = this.#centre.map((at, axis) => `${room[axis] / 2 - at * unit}px`);
    const world = this.#element.querySelector(".world");
    world.classList.toggle("gliding", glides);
    world.style.cssText = `--unit:${unit}px;width:${size[0] * unit}px;height:${size[1] * unit}px;translate:${corner.join(" ")}`;
    this.#element.classList.toggle("near", unit > this.#wholeUnit);
  }

  /** Keep the picture where it is on the screen when what is above or below takes more room. */
  #holdStill() {
    const { offsetTop, clientWidth: width, clientHeight } = this.#element;
    const [last, middle] = [this.#frame, offsetTop + clientHeight / 2];
    if (last?.width === width) this.#centre = [this.#centre[0], this.#centre[1] + (middle - last.middle) / this.#shownUnit];
    this.#frame = { width, height: clientHeight, middle };
  }

  #bringIntoSight(point, glides) {
    if (!this.#centre) return;
    const isFarOut = (at, axis) => Math.abs(at - this.#centre[axis]) * this.#shownUnit > 0.3 * this.#room[axis];
    if (!point.some(isFarOut)) return;
    this.#centre = point;
    this.#place(glides);
    if (glides) this.#shield(this.#element.getBoundingClientRect());
  }

  #reveal(mark) {
    if (!mark.matches(".mark:focus-visible")) return;
    this.#bringIntoSight([mark.offsetLeft, mark.offsetTop].map((at) => at / this.#shownUnit), true);
  }

  /** Zoom by a factor, and carry what was under one point of the screen to another. */
  #carry(from, to, factor) {
    const { x, y, width, height } = this.#element.getBoundingClientRect();
    const [middle, before] = [[x + width / 2, y + height / 2], this.#shownUnit];
    const unit = clamp(before * factor, this.#wholeUnit, 2 * this.#closeUnit);
    this.#centre = this.#centre.map(
      (at, axis) => at + (from[axis] - middle[axis]) / before - (to[axis] - middle[axis]) / unit,
    );
    this.#unit = unit > this.#wholeUnit ? unit : 0;
    this.#place();
  }

  #press({ pointerId, clientX, clientY, isPrimary }) {
    if (isPrimary) this.#fingers.clear();
    this.#fingers.set(pointerId, [clientX, clientY]);
    this.#isDragged = this.#fingers.size > 1;
  }

  #move({ pointerId, clientX, clientY }) {
    const last = this.#fingers.get(pointerId);
    if (!last || !this.#element) return;
    this.#isDragged ||= Math.hypot(clientX - last[0], clientY - last[1]) > SLIP;
    if (!this.#isDragged) return;
    const before = grip(this.#fingers);
    const after = grip(this.#fingers.set(pointerId, [clientX, clientY]));
    this.#carry(before.middle, after.middle, before.span ? after.span / before.span : 1);
  }

  #wheel(event) {
    event.preventDefault();
    const at = [event.clientX, event.clientY];
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.#carry(at, at, Math.exp(-pixels / 400));
  }

  #click(event) {
    if (this.#isDragged && event.detail) {
      event.stopPropagation();
    } else if (event.target.closest(".zoom")) {
      this.#unit = this.#shownUnit > this.#wholeUnit ? 0 : this.#closeUnit;
      this.#centre = this.#follow ?? this.#centre;
      this.#place();
    } else if (event.detail && !event.target.closest(".light")) {
      this.#steerToLight(event);
    }
  }

  /** Give a tap that just misses a light to the nearest, so that each is a finger wide at any zoom. */
  #steerToLight(event) {
    const { clientX, clientY, detail } = event;
    const distanceTo = (mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const [nearest] = [...this.#element.querySelectorAll("button.light")].sort((a, b) => distanceTo(a) - distanceTo(b));
    if (!nearest || distanceTo(nearest) > FINGER / 2) return;
    event.stopPropagation();
    nearest.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX, clientY, detail }));
  }
}

/** Give the point between the first two fingers, and how far apart they are. */
function grip(fingers) {
  const [first, second = first] = fingers.values();
  return {
    middle: first.map((at, axis) => (at + second[axis]) / 2),
    span: Math.hypot(first[0] - second[0], first[1] - second[1]),
  };
}
