const KEYS = {
  KeyW: [0, 0, 1], KeyS: [0, 0, -1], KeyA: [-1, 0, 0], KeyD: [1, 0, 0], KeyQ: [0, -1, 0], KeyE: [0, 1, 0],
  ArrowUp: [0, 0, 1], ArrowDown: [0, 0, -1], ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0],
};

/** Moves a camera by mouse, touch and keys, and calls `changed` whenever it has. */
export class Steering {
  orbits = true;
  #pointers = new Map();
  #held = new Set();
  #hurries = false;
  #flownUntil = 0;

  constructor(canvas, camera, changed) {
    Object.assign(this, { canvas, camera, changed });
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      this.fly();
      this.#held.delete(event.code);
      this.#hurries = event.shiftKey;
    });
    addEventListener("blur", () => this.#held.clear());
  }

  /** Moves by the keys that have been held since the last call. */
  fly() {
    const now = performance.now();
    const step = Math.min((now - this.#flownUntil) / 1000, 0.25) * (this.#hurries ? 1.6 : 0.4);
    this.#flownUntil = now;
    for (const key of this.#held) this.camera.slide(...KEYS[key].map((share) => share * step));
    if (this.#held.size > 0) this.changed();
  }

  #press(event) {
    this.#hurries = event.shiftKey;
    const isForControl = event.target.matches(event.code.startsWith("Arrow") ? "input, select, textarea" : "textarea");
    if (!(event.code in KEYS) || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.fly();
    this.#held.add(event.code);
    this.changed();
  }

  #scroll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.camera.zoom(Math.exp(pixels / 1000), this.orbits);
    this.changed();
  }

  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = [event.clientX, event.clientY];
    const other = [...this.#pointers.values()].find((place) => place !== from);
    this.#pointers.set(event.pointerId, to);
    const [right, down] = to.map((value, axis) => (value - from[axis]) / this.canvas.clientHeight);
    if (right === 0 && down === 0) return;
    const span = 2 * Math.tan((this.camera.fov * Math.PI) / 360);
    if (other) {
      const gap = (place) => Math.max(1, Math.hypot(place[0] - other[0], place[1] - other[1]));
      this.camera.slide((-right * span) / 2, (down * span) / 2, 0);
      this.camera.zoom(gap(from) / gap(to), this.orbits);
    } else if (event.shiftKey || event.buttons > 1) {
      this.camera.slide(-right * span, down * span, 0);
    } else {
      const rate = this.orbits ? 2.5 : 1.5;
      this.camera.turn(right * rate, -down * rate, this.orbits);
    }
    this.changed();
  }
}
