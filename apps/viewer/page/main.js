// Connects the page's controls to a `Viewer`.
import * as backend from "./backend.js";
import { commandFor } from "./command.js";
import { $, element } from "./dom.js";
import { takeFiles } from "./files.js";
import { CHANNELS, TOUR } from "./lessons.js";
import { Lost } from "./lost.js";
import { showStatus } from "./readout.js";
import { HEIGHTS } from "./resolution.js";
import { SettingsPanel } from "./settings.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer();
let panel, slowTimer, retryTimer;
/** Whether the message is about frames, so that the next one ends it. */
let endsWithFrame = false;

const option = (value, label) => element("option", { value }, label);

function say(text) {
  clearTimeout(slowTimer);
  $("busy").textContent = text;
  $("busy").hidden = !text;
}

function fail(error, isOfFrames = error instanceof Lost) {
  say("");
  const sentence = error.message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  $("message-text").textContent = sentence.replace(/\.?$/, ".");
  $("message").hidden = false;
  $("retry").hidden = !(error instanceof Lost);
  endsWithFrame = isOfFrames;
  clearTimeout(retryTimer);
  if (error.retrySeconds) retryTimer = setTimeout(() => viewer.open().catch(fail), 1000 * error.retrySeconds);
}

function open(files) {
  $("message").hidden = true;
  say("Loading…");
  viewer.open(files).then(() => say("Compiling shaders…"), fail);
}

function press(group, value) {
  for (const button of group.children) button.ariaPressed = button.value === String(value);
}

function showScene() {
  const { name, settings, cameras, notes, seconds } = viewer.scene;
  panel = new SettingsPanel(settings, (setting, value) => viewer.set({ [setting]: value }));
  $("name").textContent = name || "the demo";
  document.title = name ? `${name} - Cistern` : "Cistern";
  $("notes").replaceChildren(...notes.map((note) => element("li", {}, note)));
  $("camera").replaceChildren(...cameras.map((label, value) => option(value, label || `Camera ${value}`)));
  $("camera").selectedIndex = Math.max(cameras.indexOf(viewer.values.camera), Number(viewer.values.camera) || 0);
  $("camera").hidden = cameras.length < 2;
  $("timeline").hidden = !(seconds > 0);
  $("time").max = seconds;
}

function showWishes() {
  const { help, scale } = CHANNELS[viewer.channel];
  panel.show(viewer.values, viewer.latest?.status.settings);
  $("channel").value = viewer.channel;
  $("channel-help").textContent = help;
  $("legend").hidden = !scale;
  [$("legend-low").textContent, $("legend-high").textContent] = scale ?? ["", ""];
  $("split").checked = viewer.split !== null;
  if (viewer.split !== null) $("divider").style.left = `${100 * viewer.split}%`;
  $("refine").checked = viewer.refines;
  $("exposure").value = viewer.exposure;
  $("stops").value = viewer.exposure.toFixed(1);
  $("play").ariaPressed = viewer.isPlaying;
  $("play").textContent = viewer.isPlaying ? "Pause" : "Play";
  $("time").value = viewer.values.at ?? 0;
  $("clock").value = `${(viewer.values.at ?? 0).toFixed(2)} s`;
}

function showFrame() {
  const { status, request } = viewer.latest;
  if ($("busy").textContent !== "Loading…") {
    say("");
    if (!status.finished) slowTimer = setTimeout(() => say("Working…"), 1500);
  }
  if (endsWithFrame) $("message").hidden = true;
  showWishes();
  showStatus(status, request, viewer.resolution.interval);
}

function teach(step) {
  if (!viewer.scene) return;
  const { title, text, settings, channel = "colour", split = false, refine = false } = TOUR[step];
  const reset = viewer.scene.settings.filter(({ name, group }) => group !== "Camera" && name !== "at");
  viewer.set({ ...Object.fromEntries(reset.map((setting) => [setting.name, setting.default])), ...settings });
  viewer.change({ channel, split: split ? 0.5 : null, refines: refine });
  $("lesson").replaceChildren(element("b", {}, title), " ", text);
  press($("steps"), step);
}

async function save() {
  const picture = await viewer.still();
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("2d").drawImage(picture, 0, 0);
  const href = URL.createObjectURL(await canvas.convertToBlob());
  element("a", { href, download: "view.png" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** It is shown too, since a page that is not on localhost or HTTPS has no clipboard. */
function copy() {
  $("command").value = commandFor(viewer.scene, viewer.request);
  $("command").hidden = false;
  $("command").select();
  navigator.clipboard?.writeText($("command").value).catch(() => {});
}

const togglePlay = () => viewer.scene?.seconds > 0 && viewer.change({ isPlaying: !viewer.isPlaying });

function connectStage() {
  $("steering").onclick = ({ target }) => {
    if (!target.value) return;
    viewer.steering.orbits = target.value === "orbit";
    press($("steering"), target.value);
  };
  $("home").onclick = () => viewer.goHome();
  $("camera").onchange = () => {
    viewer.set({ camera: $("camera").value, position: null, target: null, fov: null });
    viewer.goHome();
  };
  $("play").onclick = togglePlay;
  addEventListener("keydown", ({ code, target }) => code === "Space" && target.matches("body, canvas") && togglePlay());
  $("time").oninput = () =>
    viewer.change({ isPlaying: false, values: { ...viewer.values, at: Number($("time").value) } });
  $("divider").onpointerdown = (event) => $("divider").setPointerCapture(event.pointerId);
  $("divider").onpointermove = ({ buttons, clientX }) =>
    buttons && viewer.change({ split: Math.max(0.02, Math.min(0.98, clientX / $("stage").clientWidth)) });
  $("retry").onclick = () => open();
  $("dismiss").onclick = () => ($("message").hidden = true);
}

function connectPanel() {
  const step = ({ title }, value) => element("button", { value, title, onclick: () => teach(value) }, value + 1);
  $("steps").append(...TOUR.map(step));
  $("channel").append(...Object.entries(CHANNELS).map(([value, { name }]) => option(value, name)));
  $("resolution").append(...[0, ...HEIGHTS].map((value) => option(value, value ? `${value}p` : "Automatic")));
  $("channel").onchange = () => viewer.change({ channel: $("channel").value });
  $("split").onchange = () => viewer.change({ split: $("split").checked ? 0.5 : null });
  $("refine").onchange = () => viewer.change({ refines: $("refine").checked });
  $("exposure").oninput = () => viewer.change({ exposure: Number($("exposure").value) });
  $("meter").onclick = () => viewer.meter();
  $("resolution").onchange = () => {
    viewer.resolution.chosen = Number($("resolution").value);
    viewer.change();
  };
  $("save").onclick = () => viewer.scene && save().catch(fail);
  $("copy").onclick = () => viewer.scene && copy();
  $("command").onblur = () => ($("command").hidden = true);
  const explain = ({ target }) =>
    ($("help").textContent = target.closest("[data-help]")?.dataset.help ?? $("help").textContent);
  for (const type of ["pointerover", "focusin"]) $("panel").addEventListener(type, explain);
  $("advice").textContent = backend.advice;
  $("open").hidden = !backend.opensFiles;
}

viewer.addEventListener("scene", showScene);
viewer.addEventListener("change", showWishes);
viewer.addEventListener("frame", showFrame);
viewer.addEventListener("failure", ({ detail }) => fail(detail, true));
connectStage();
connectPanel();
takeFiles(open, fail);
open();
