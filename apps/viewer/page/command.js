import { short } from "./dom.js";

const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const spelled = (value) => (value === true ? "on" : value === false ? "off" : String(value));

/** For a POSIX shell: what renders a request's view of a scene as a still. */
export function commandFor(scene, request) {
  const words = ["cistern", "render", ...scene.arguments, `--size=${request.width}x${request.height}`];
  for (const setting of scene.settings) {
    const value = request.settings[setting.name];
    if (value !== setting.default) words.push(`--${setting.name}=${spelled(value)}`);
  }
  return [...words, `--exposure=${short(request.exposure)}`, "-o", "view.png"].map(quoted).join(" ");
}
