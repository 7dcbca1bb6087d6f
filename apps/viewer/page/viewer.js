import * as backend from "./backend.js";
import { Camera } from "./camera.js";
import { $, short } from "./dom.js";
import { Lost } from "./lost.js";
import { Resolution } from "./resolution.js";
import { Steering } from "./steering.js";

/** Exposure and the distance to orbit at are taken from so many of the first frames. */
const SURVEYED_FRAMES = 4;

/**
 * What the user wants to see, and the loop that fetches it. A frame is asked for only when an earlier one has come, and
 * with the latest wishes, so frames never queue up behind input.
 * Its events are "scene", "change", "frame" and "failure".
 */
export class Viewer extends EventTarget {
  scene = null;
  values = {};
  channel = "colour";
  split = null;
  refines = true;
  exposure = 0;
  isPlaying = false;
  camera = new Camera();
  steering = new Steering($("picture"), this.camera, () => this.change());
  resolution = new Resolution($("stage"), backend.firstHeight);
  /** The latest frame that was drawn, with the request for it. */
  latest = null;

  #toMeter = 0;
  #toProbe = 0;
  #isStale = true;
  #isHalted = true;
  #sent = 0;
  #drawn = 0;
  #drawnAt = 0;
  #playedUntil = 0;
  #sleepers = [];

  constructor() {
    super();
    for (let lane = 0; lane < backend.lanes; ++lane) this.#fetchFrames();
    document.addEventListener("visibilitychange", () => this.change());
    new ResizeObserver(() => this.change()).observe($("stage"));
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** Without files, the scene that the back end has. If it fails, the old scene stays. */
  async open(files) {
    const scene = await backend.open(files);
    const isSame = JSON.stringify(scene) === JSON.stringify(this.scene) && !files;
    if (!isSame) this.#begin(scene);
    this.change();
  }

  #begin(scene) {
    const keepsView = this.scene && scene.keeps_view;
    const kept = this.scene?.settings.filter(({ name, group }) => keepsView || (group !== "Camera" && name !== "at"));
    this.values = { ...scene.values, ...Object.fromEntries((kept ?? []).map(({ name }) => [name, this.values[name]])) };
    this.scene = scene;
    this.values.at ??= scene.seconds > 0 ? 0 : null;
    this.exposure = scene.exposure ?? 0;
    this.#toMeter = scene.exposure === null ? SURVEYED_FRAMES : 0;
    this.isPlaying = false;
    this.latest = null;
    this.#tell("scene");
    if (!keepsView) this.goHome();
  }

  /** Takes new values for any of the public fields. */
  change(fields = {}) {
    if (fields.isPlaying) this.#playedUntil = performance.now();
    if ("exposure" in fields) this.#toMeter = 0;
    Object.assign(this, fields);
    this.#isStale = true;
    this.#isHalted = !this.scene;
    for (const wake of this.#sleepers.splice(0)) wake();
    if (this.scene) this.#tell("change");
  }

  set(values) {
    this.change({ values: { ...this.values, ...values } });
  }

  meter() {
    this.#toMeter = SURVEYED_FRAMES;
    this.change();
  }

  goHome() {
    this.camera.isSteered = false;
    this.#toProbe = SURVEYED_FRAMES;
    this.#drawn = this.#sent;
    this.change();
  }

  get request() {
    const settings = { ...this.values, ...this.camera.settings };
    const split = this.split === null ? {} : { split: this.split };
    return { ...this.resolution.size, settings, channel: this.channel, exposure: this.exposure, ...split };
  }

  /** The picture as it is now, without the losses of streaming. */
  async still() {
    return (await backend.frame({ ...this.request, refine: this.refines, lossless: true })).picture;
  }

  #play() {
    const now = performance.now();
    const at = (this.values.at + (now - this.#playedUntil) / 1000) % this.scene.seconds;
    this.#playedUntil = now;
    this.set({ at: short(at, 6) });
  }

  async #fetchFrames() {
    for (;;) {
      while (this.#isHalted || document.hidden || !(this.#isStale || this.isPlaying || !this.latest?.status.finished)) {
        await new Promise((wake) => this.#sleepers.push(wake));
        this.#drawnAt = performance.now();
      }
      this.#isStale = false;
      this.steering.fly();
      if (this.isPlaying) this.#play();
      const surveys = { meter: this.#toMeter > 0, probe_depth: this.#toProbe > 0 };
      const request = { ...this.request, refine: this.refines, ...surveys };
      const serial = ++this.#sent;
      try {
        const frame = await backend.frame(request);
        if (serial > this.#drawn) this.#draw({ ...frame, request }, serial);
        frame.picture.close();
      } catch (error) {
        if (serial <= this.#drawn && !(error instanceof Lost)) continue;
        this.#isHalted = !this.#isStale || this.isPlaying || error instanceof Lost;
        this.#tell("failure", error);
      }
    }
  }

  #draw(frame, serial) {
    const { picture, status } = frame;
    const canvas = $("picture");
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    canvas.getContext("2d").drawImage(picture, 0, 0);

    this.camera.follow(status.viewpoint);
    if ("depth" in status && this.#toProbe-- > 0 && !this.camera.isSteered) this.camera.distance = status.depth;
    if ("exposure" in status && this.#toMeter-- > 0) this.exposure = status.exposure;
    const now = performance.now();
    this.resolution.note(now - this.#drawnAt, status.samples);
    [this.latest, this.#drawn, this.#drawnAt] = [frame, serial, now];
    this.#tell("frame");
  }
}
