export const HEIGHTS = [90, 135, 180, 270, 360, 540, 720, 1080, 1440, 2160];
const [SLOW_MS, AIM_MS, MOST_AUTOMATIC] = [50, 33, 1080];

/** The size to render at: as chosen, or else what the renderer can keep up with. */
export class Resolution {
  chosen = 0;
  #intervals = [];

  constructor(stage, height) {
    this.stage = stage;
    this.automatic = height;
  }

  get size() {
    const [across, down] = [Math.max(1, this.stage.clientWidth), Math.max(1, this.stage.clientHeight)];
    const height = this.chosen || Math.min(this.automatic, Math.ceil(down * devicePixelRatio));
    return { width: Math.max(1, Math.round(height * Math.min(across / down, 4))), height };
  }

  /** The median of the recent ones. */
  get interval() {
    return this.#intervals.toSorted((a, b) => a - b)[(this.#intervals.length - 1) >> 1];
  }

  /** Takes the milliseconds between two frames. An image that is far on keeps its size, which would restart it. */
  note(interval, samples) {
    this.#intervals = [...this.#intervals.slice(-6), interval];
    const isSure = this.#intervals.length === 7 || (this.#intervals.length >= 3 && Math.min(...this.#intervals) > 500);
    if (this.chosen || !isSure || samples > 16) return;
    const cost = (height) => this.interval * (height / this.size.height) ** 2;
    const best = HEIGHTS.findLast((height) => height <= MOST_AUTOMATIC && cost(height) <= AIM_MS) ?? HEIGHTS[0];
    if (best === this.automatic || (best < this.automatic && this.interval < SLOW_MS)) return;
    this.automatic = best;
    this.#intervals = [this.interval];
  }
}
