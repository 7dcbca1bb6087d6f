// What a frame's status says: times, samples and the device.
import { $, element } from "./dom.js";
import { PASSES } from "./lessons.js";

const count = (frames) => `${frames} frame${frames === 1 ? "" : "s"}`;
const rows = new Map();
let shownAt = -Infinity;

function rowFor(name) {
  const row = element("div", { className: "pass" }, name, element("i"), element("output"));
  row.dataset.help = Object.entries(PASSES).findLast(([word]) => name.includes(word))?.[1] ?? name;
  return row;
}

function showPasses(passes) {
  const names = Object.keys(passes);
  if (names.join() !== [...rows.keys()].join()) {
    rows.clear();
    for (const name of names) rows.set(name, rowFor(name));
    $("passes").replaceChildren(...rows.values());
  }
  const longest = Math.max(...Object.values(passes), 1e-6);
  for (const [name, row] of rows) {
    row.children[0].style.width = `${(100 * passes[name]) / longest}%`;
    row.children[1].value = `${passes[name].toFixed(2)} ms`;
  }
}

/** `interval` is the milliseconds between frames. Numbers change only as fast as they can be read. */
export function showStatus(status, { width, height }, interval) {
  $("divider").hidden = !status.reference_samples;
  if (status.reference_samples) {
    $("left-side").textContent = `${status.settings.method.toUpperCase()}, ${count(status.samples)}`;
    $("right-side").textContent = `Path tracer, ${count(status.reference_samples)}`;
  }
  if (performance.now() - shownAt < 250 && !status.finished) return;
  shownAt = performance.now();
  $("device").textContent = `on ${status.device}`;
  $("progress").textContent = `${width}×${height}, ${count(status.samples)}${status.finished ? ", done" : ""}`;
  if (status.frame_ms === 0) return;
  $("pace").textContent = `${status.frame_ms.toFixed(1)} ms, ${(1000 / interval).toFixed(interval > 100 ? 1 : 0)} fps`;
  showPasses(status.passes);
}
