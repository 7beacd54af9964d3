// @ts-check
// Mouse and fingers: drag to pan, wheel or pinch to zoom, tap to pick, unless a tool takes over.

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {{move?: (to: Point) => void, end?: (at: Point) => void, tap?: (at: Point) => void}} Drag
 *   Without `move`, dragging pans. */

// How far a pointer may slip, in pixels, and still have tapped.
const MOUSE_SLIP = 5;
const FINGER_SLIP = 10;
const PIXELS_PER_LINE = 30;

/** @param {HTMLElement} surface @param {import("./camera.js").Camera} camera
 * @param {{tap: (point: Point) => void, hover: (point: Point | null) => void,
 *   grab: (point: Point) => Drag | null, letGo: () => void}} on
 *   They get points of the drawing. */
export function watchGestures(surface, camera, on) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let dragging = false;
  /** @type {Drag | null} */
  let held = null;

  /** @param {MouseEvent} event */
  function place(event) {
    const box = surface.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const pressed = pointers.get(event.pointerId);
    if (!pressed) return;
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") {
      if (dragging) held?.end?.(camera.toDrawing(place(event)));
      else (held?.tap ?? on.tap)(camera.toDrawing(pressed));
    }
    held = null;
    on.letGo();
    if (pointers.size === 0) surface.classList.remove("dragging");
  }

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    // A second finger or another button always moves the map.
    dragging = pointers.size > 1 || event.button !== 0;
    held = dragging ? null : on.grab(camera.toDrawing(place(event)));
    on.letGo();
    camera.stop();
  });

  surface.addEventListener("pointermove", (event) => {
    const now = place(event);
    const last = pointers.get(event.pointerId);
    if (!last) return on.hover(event.pointerType === "touch" ? null : camera.toDrawing(now));
    const slip = event.pointerType === "mouse" ? MOUSE_SLIP : FINGER_SLIP;
    dragging ||= Math.hypot(now.x - last.x, now.y - last.y) > slip;
    if (!dragging) return;
    if (held?.move) {
      pointers.set(event.pointerId, now);
      return held.move(camera.toDrawing(now));
    }
    surface.classList.add("dragging");
    const before = grip();
    pointers.set(event.pointerId, now);
    const after = grip();
    camera.pan(after.x - before.x, after.y - before.y);
    if (before.span && after.span) camera.zoomBy(after.span / before.span, after);
  });

  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", () => on.hover(null));

  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1);
      // A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps.
      const turn = Math.max(-0.4, Math.min(0.4, pixels * (event.ctrlKey ? 0.01 : 0.0015)));
      camera.zoomBy(Math.exp(-turn), place(event));
    },
    { passive: false },
  );
}
