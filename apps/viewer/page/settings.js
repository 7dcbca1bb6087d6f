// Controls for the renderer's settings, made from its own description of them.
import { $, element, short } from "./dom.js";

const CHIEF = ["method", "candidates", "temporal", "cap", "neighbours", "radius", "rounds", "mis", "denoise"];
/** These have controls of another kind, or none. */
const ELSEWHERE = ["seed", "at"];
const METHODS = { pt: "PT", gi: "GI", di: "DI", reference: "Plain" };

/** Each of these gives the parts of a row, and a function that shows a value in them. */
function buttons(setting, set) {
  const all = setting.choices.map((value) =>
    element("button", { value, onclick: () => set(value) }, METHODS[value] ?? value));
  const show = (value) => all.forEach((button) => (button.ariaPressed = button.value === value));
  return [[element("div", { className: "choice" }, ...all)], show];
}

function menu(setting, set) {
  const choices = setting.default === null ? ["auto", ...setting.choices] : setting.choices;
  const select = element("select", {}, ...choices.map((choice) => element("option", {}, choice)));
  select.onchange = () => set(select.value === "auto" ? null : select.value);
  return [[select], (value) => (select.value = value ?? "auto")];
}

function tick(setting, set) {
  const box = element("input", { type: "checkbox", onchange: () => set(box.checked) });
  return [[box], (value) => (box.checked = value)];
}

/** A long range is stretched at its low end, where the differences show. */
function slider({ least, most, kind, default: initial }, set) {
  const [stretch, shrink] = most - least > 8 ? [Math.log1p, Math.expm1] : [Number, Number];
  const range = element("input", { type: "range", min: 0, max: stretch(most - least), step: "any" });
  const output = element("output");
  const auto = element("button", { className: "auto", onclick: () => set(initial) }, "auto");
  range.oninput = () => {
    const value = least + shrink(Number(range.value));
    set(Math.min(most, kind === "whole number" ? Math.round(value) : short(value, 2)));
  };
  const show = (value, inEffect) => {
    const shown = value ?? inEffect ?? null;
    if (document.activeElement !== range) range.value = stretch((shown ?? least) - least);
    output.value = shown === null ? "" : short(shown, 4);
    auto.ariaPressed = value === initial;
  };
  return [[range, output, auto], show];
}

export class SettingsPanel {
  #rows = [];

  /** `set(name, value)` is called for each change. */
  constructor(settings, set) {
    const others = settings.filter(({ name, group }) => group !== "Camera" && ![...CHIEF, ...ELSEWHERE].includes(name));
    const chief = CHIEF.map((name) => settings.find((setting) => setting.name === name));
    $("chief-settings").replaceChildren(...chief.map((setting) => this.#row(setting, set)));
    $("other-settings").replaceChildren(...others.map((setting) => this.#row(setting, set)));
  }

  #row(setting, set) {
    const make = setting.name === "method" ? buttons : { choice: menu, switch: tick }[setting.kind] ?? slider;
    const [parts, show] = make(setting, (value) => set(setting.name, value));
    parts[0].id = `setting-${setting.name}`;
    const words = setting.name.replaceAll("-", " ").replace(/\b(mis|rgb|bsdf)\b/, (word) => word.toUpperCase());
    const label = element("label", { htmlFor: parts[0].id }, words);
    const row = element("div", { className: "row" }, label, ...parts);
    row.dataset.help = `--${setting.name}: ${setting.help}`;
    this.#rows.push({ setting, row, show });
    return row;
  }

  /** `inEffect` has what the renderer chose for those values that are null. */
  show(values, inEffect = {}) {
    for (const { setting, row, show } of this.#rows) {
      show(values[setting.name], inEffect[setting.name]);
      row.classList.toggle("idle", setting.group === "Reuse" && values.method === "reference");
    }
  }
}
