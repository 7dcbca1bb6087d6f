import { short } from "./dom.js";

const STEEPEST = 1.55;
const moved = (point, direction, by) => point.map((value, axis) => value + direction[axis] * by);

/** A camera that follows the scene's own until it is steered. It stays upright. */
export class Camera {
  isSteered = false;
  position = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  fov = 30;
  /** To the point that it orbits. It also sets the speed of flight. */
  distance = 1;

  follow({ position, forward, fov }) {
    if (this.isSteered) return;
    this.position = position;
    this.yaw = Math.atan2(forward[0], -forward[2]);
    this.pitch = Math.atan2(forward[1], Math.hypot(forward[0], forward[2]));
    this.fov = fov || 30;
  }

  get forward() {
    const level = Math.cos(this.pitch);
    return [Math.sin(this.yaw) * level, Math.sin(this.pitch), -Math.cos(this.yaw) * level];
  }

  get target() {
    return moved(this.position, this.forward, this.distance);
  }

  /** In radians. It turns about its target if it `orbits`, and else where it stands. */
  turn(right, up, orbits) {
    const target = this.target;
    this.yaw += right;
    this.pitch = Math.max(-STEEPEST, Math.min(STEEPEST, this.pitch + up));
    if (orbits) this.position = moved(target, this.forward, -this.distance);
    this.isSteered = true;
  }

  /** Along its own axes, in multiples of its distance. */
  slide(right, up, ahead) {
    const [sine, cosine, tilt] = [Math.sin(this.yaw), Math.cos(this.yaw), Math.sin(this.pitch)];
    this.position = moved(this.position, [cosine, 0, sine], right * this.distance);
    this.position = moved(this.position, [-sine * tilt, Math.cos(this.pitch), cosine * tilt], up * this.distance);
    this.position = moved(this.position, this.forward, ahead * this.distance);
    this.isSteered = true;
  }

  /** Multiplies its distance from the target, or if it does not orbit, takes the target along. */
  zoom(factor, orbits) {
    // Any closer, and the renderer's floats could not tell the target from the camera.
    const closest = Math.max(1e-6, 1e-4 * Math.hypot(...this.position));
    const distance = Math.min(1e12, Math.max(closest, this.distance * factor));
    this.slide(0, 0, 1 - distance / this.distance);
    if (orbits) this.distance = distance;
  }

  /** What it changes of the renderer's settings. */
  get settings() {
    if (!this.isSteered) return {};
    const rounded = (point) => point.map((value) => short(value, 7));
    return { position: rounded(this.position), target: rounded(this.target), fov: short(this.fov, 5) };
  }
}
