// Pans and zooms a board, and aims at the part of its window that no bar or sheet covers.
// Points are in the board's own units. A zoom is in pixels to a unit.

import Panzoom from "../vendor/panzoom-4.6.2/panzoom.es.js";
import { covers, uncoveredPart } from "./camera-covers.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Setup
 * @property {HTMLElement} world What moves. The board is centred in it, and it in its parent, the board's window.
 * @property {number} width The board's, in units.
 * @property {number} height
 * @property {(fit: number) => number} closest The greatest zoom, given the one at which the board fits its window.
 * @property {() => void} onResize Aims the camera: at the start, and when the window has changed size.
 * @property {() => void} [onMove] Called when the camera has been sent somewhere, or a hand has let go.
 * @property {() => void} [layOut] Sizes `world`, if the stylesheet does not.
 * @property {(event: WheelEvent) => number} [wheel] By what factor the wheel zooms. Without this it does not.
 * @property {boolean} [rigid] A drag stops at the edge of `world`, instead of springing back.
 * @property {number} [overshoot] Pixels by which a drag may stay past the board's edge.
 * @property {() => number} [gutter] Pixels on the right, where buttons lie: kept free of the whole board and of a subject.
 * @property {number} [tapSlop] Pixels that a press may drift and still be a tap.
 * @property {object} [gestures] Panzoom's options for dragging, pinching and gliding.
 */

/**
 * @typedef {object} Framing
 * @property {number} [margin] Units kept around the points.
 * @property {number} [gutter] Pixels kept free on the right, if not the setup's.
 * @property {boolean} [animate]
 */

/** The zoom that shows the whole board, however much room there is. */
export const WHOLE = 0;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {DOMRect} box */
const middleOf = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });

/** @param {number[]} values */
function span(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { middle: (low + high) / 2, size: high - low };
}

export class Camera {
  #setup;
  #port;
  #panzoom;
  #fit = 1;
  #wholeZoom = 1;
  #contained = false;
  /** @type {PointerEvent | null} */
  #press = null;
  /**
   * The game's last request, repeated when a cover comes or goes. Null once a hand has moved the board.
   * @type {(() => void) | null}
   */
  #aim = null;

  /** @param {Setup} setup */
  constructor(setup) {
    this.#setup = setup;
    this.#port = /** @type {HTMLElement} */ (setup.world.parentElement);
    this.#panzoom = Panzoom(setup.world, { cursor: "", duration: 450, ...setup.gestures });
    this.#measure();
    this.#place(this.centre, WHOLE, false);
    this.#listen();
    // Panzoom goes to its starting position in a timer of its own, so ours has to come after that.
    setTimeout(() => this.#watchLayout());
  }

  /** The zoom at which the board fits its window, covered or not. */
  get fit() {
    return this.#fit;
  }

  get zoom() {
    return this.#fit * this.#panzoom.getScale();
  }

  /** How many times closer the camera is than when the whole board shows. */
  get magnification() {
    return this.zoom / this.#wholeZoom;
  }

  get showsWhole() {
    return this.magnification <= 1.01;
  }

  /** The part of the board's window that can be seen, in the browser window's coordinates. */
  get uncovered() {
    return uncoveredPart(this.#port.getBoundingClientRect());
  }

  /**
   * The point in the middle of the uncovered part.
   * @returns {Point}
   */
  get centre() {
    const [middle, origin] = [middleOf(this.uncovered), this.toScreen({ x: 0, y: 0 })];
    return { x: (middle.x - origin.x) / this.zoom, y: (middle.y - origin.y) / this.zoom };
  }

  /**
   * Where a point is in the browser window, or will be once the camera has come to rest.
   * @param {Point} point
   * @returns {Point}
   */
  toScreen(point) {
    const [middle, pan] = [middleOf(this.#port.getBoundingClientRect()), this.#panzoom.getPan()];
    return {
      x: middle.x + (point.x - this.#setup.width / 2 + pan.x / this.#fit) * this.zoom,
      y: middle.y + (point.y - this.#setup.height / 2 + pan.y / this.#fit) * this.zoom,
    };
  }

  /**
   * The point under a pointer as the board is drawn at this instant, even in mid-glide.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  toBoard({ clientX, clientY }) {
    const { world, width, height } = this.#setup;
    const box = world.getBoundingClientRect();
    const [middle, zoom] = [middleOf(box), Math.min(box.width / width, box.height / height)];
    return { x: width / 2 + (clientX - middle.x) / zoom, y: height / 2 + (clientY - middle.y) / zoom };
  }

  /**
   * Whether a point is in the uncovered part, and more than `inset` units from its edges.
   * @param {Point} point
   */
  sees(point, inset = 0) {
    const [{ x, y }, box, spare] = [this.toScreen(point), this.uncovered, inset * this.zoom];
    return x > box.left + spare && x < box.right - spare && y > box.top + spare && y < box.bottom - spare;
  }

  /**
   * Centre on a point, or as near to it as keeps the uncovered part full of board.
   * @param {Point} point
   * @param {{zoom?: number, animate?: boolean}} [options]
   */
  look(point, { zoom = this.#keptZoom(), animate = true } = {}) {
    this.#aim = () => this.look(point, { zoom });
    this.#move(point, zoom, animate);
  }

  /**
   * Centre on some points, as close as shows them all and no closer than `closest`.
   * @param {Point[]} points At least one.
   * @param {Framing & {closest?: number}} [options]
   */
  frame(points, { closest = this.zoom, margin = 0, gutter = this.#gutter, animate = true } = {}) {
    this.#aim = () => this.frame(points, { closest, margin, gutter });
    const [x, y, box] = [span(points.map(({ x }) => x)), span(points.map(({ y }) => y)), this.uncovered];
    const zoom = Math.min(closest, (box.width - gutter) / (x.size + 2 * margin), box.height / (y.size + 2 * margin));
    this.#move({ x: x.middle + gutter / 2 / zoom, y: y.middle }, zoom, animate);
  }

  /**
   * Frame some points without zooming in, unless the camera `sees` them all as it is, clear of the gutter.
   * @param {Point[]} points
   * @param {Framing & {inset?: number}} [options]
   */
  reveal(points, { inset = 0, ...framing } = {}) {
    const edge = this.uncovered.right - this.#gutter - inset * this.zoom;
    if (points.every((point) => this.sees(point, inset) && this.toScreen(point).x < edge)) {
      this.#aim = () => this.reveal(points, { ...framing, inset, animate: true });
    } else this.frame(points, framing);
  }

  /**
   * Whether a click or a release is only the end of a drag. A click made with a key never is.
   * @param {MouseEvent} event
   */
  dragged(event) {
    if (!this.#press || (event.type === "click" && !event.detail)) return false;
    const drift = Math.hypot(event.clientX - this.#press.clientX, event.clientY - this.#press.clientY);
    return drift > (this.#setup.tapSlop ?? 8);
  }

  /**
   * Call back on a press that was neither a drag nor a pinch.
   * @param {(event: PointerEvent) => void} callback
   */
  onTap(callback) {
    let alone = false;
    this.#port.addEventListener("pointerdown", (event) => (alone = event.isPrimary && event.button === 0), true);
    this.#port.addEventListener("pointerup", (event) => {
      const tapped = alone && !this.dragged(event);
      alone = false;
      if (tapped) callback(event);
    });
  }

  get #gutter() {
    return this.#setup.gutter?.() ?? 0;
  }

  #keptZoom() {
    return this.showsWhole ? WHOLE : this.zoom;
  }

  #measure() {
    const { world, width, height, layOut } = this.#setup;
    layOut?.();
    // Unlike offsetWidth, the computed size keeps its fractions. A hidden board has none.
    const size = getComputedStyle(world);
    const fit = Math.min(Number.parseFloat(size.width) / width, Number.parseFloat(size.height) / height);
    if (world.offsetWidth && fit) this.#fit = fit;
  }

  /** @param {number} zoom */
  #limited(zoom) {
    return Math.max(this.#wholeZoom, Math.min(zoom, this.#setup.closest(this.#fit)));
  }

  /**
   * @param {Point} point
   * @param {number} zoom
   * @param {boolean} animate
   */
  #move(point, zoom, animate, overshoot = 0) {
    this.#place(point, zoom, animate, overshoot);
    this.#setup.onMove?.();
  }

  /**
   * @param {Point} point
   * @param {number} wanted
   * @param {boolean} animate
   */
  #place(point, wanted, animate, overshoot = 0) {
    const { width, height, closest, rigid } = this.#setup;
    const [fit, port, gutter] = [this.#fit, this.#port.getBoundingClientRect(), this.#gutter];
    const box = uncoveredPart(port);
    const covered = box !== port;
    this.#wholeZoom =
      covered || (gutter && box.width > gutter)
        ? Math.min(fit, (box.width - gutter) / width, box.height / height)
        : fit;
    const zoom = this.#limited(wanted);
    /** @type {(axis: "x" | "y", size: number, room: number, kept: number) => number} */
    const pan = (axis, size, room, kept) => {
      const slack = (size - room / zoom) / 2;
      // A board with room to spare is centred, unless that would put it in the gutter.
      const least = Math.min(0, -slack - kept / zoom);
      const [low, high] = [least - overshoot / zoom, Math.max(least, slack) + overshoot / zoom];
      const offCentre = (middleOf(box)[axis] - middleOf(port)[axis]) / zoom;
      return (Math.max(low, Math.min(high, size / 2 - point[axis])) + offCentre) * fit;
    };
    const options = { animate: animate && !reducedMotion.matches, force: true };
    const limits = { minScale: this.#wholeZoom / fit, maxScale: Math.max(2, closest(fit) / fit) };
    this.#panzoom.setOptions({ ...limits, contain: undefined });
    this.#panzoom.zoom(zoom / fit, options);
    this.#panzoom.pan(pan("x", width, box.width, gutter), pan("y", height, box.height, 0), options);
    // Panzoom can hold the board only to the whole window, which would pull it back under a cover.
    this.#contained = Boolean(rigid) && !covered;
    if (this.#contained) this.#panzoom.setOptions({ contain: "outside" });
  }

  #listen() {
    const { world, wheel, overshoot = 0 } = this.#setup;
    this.#port.addEventListener("pointerdown", (event) => (this.#press = event), true);
    world.addEventListener("panzoomchange", (event) => {
      if (/** @type {CustomEvent} */ (event).detail.originalEvent) this.#aim = null;
    });
    world.addEventListener("panzoomend", () => {
      if (this.#contained) this.#setup.onMove?.();
      else this.#move(this.centre, this.zoom, true, this.showsWhole ? 0 : overshoot);
    });
    if (wheel) this.#port.addEventListener("wheel", (event) => this.#zoomAt(event, wheel(event)), { passive: false });
  }

  /**
   * Zoom so that what is under the pointer stays there.
   * @param {WheelEvent} event
   * @param {number} factor
   */
  #zoomAt(event, factor) {
    event.preventDefault();
    const [pointer, centre, zoom] = [this.toBoard(event), this.centre, this.#limited(this.zoom * factor)];
    /** @param {"x" | "y"} axis */
    const keep = (axis) => pointer[axis] + ((centre[axis] - pointer[axis]) * this.zoom) / zoom;
    this.#aim = null;
    this.#move({ x: keep("x"), y: keep("y") }, zoom, false);
  }

  #watchLayout() {
    let [knownSize, knownPart] = ["", ""];
    const check = () => {
      const [port, box] = [this.#port.getBoundingClientRect(), this.uncovered];
      const size = String([port.width, port.height].map(Math.round));
      const part = String([box.left - port.left, box.top - port.top, box.width, box.height].map(Math.round));
      const [centre, zoom] = [this.centre, this.#keptZoom()];
      if (size !== knownSize) {
        this.#measure();
        this.#move(centre, zoom, false);
        this.#setup.onResize();
      } else if (part !== knownPart) {
        this.#move(centre, zoom, true);
        this.#aim?.();
      }
      [knownSize, knownPart] = [size, part];
    };
    const observer = new ResizeObserver(check);
    const observe = () => {
      observer.disconnect();
      for (const element of [this.#port, ...covers()]) observer.observe(element);
    };
    check();
    observe();
    // An update can add or remove a cover.
    document.addEventListener("friday:update", observe);
  }
}
