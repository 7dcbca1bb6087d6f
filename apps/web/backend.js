// Frames from this browser's own GPU. apps/viewer/backend.js has the same exports, and asks a server.
import { Lost } from "./lost.js";

export const lanes = 1;
export const firstHeight = 180;
export const opensFiles = true;
export const advice =
  "Drop a .glb, a .gltf with its files or folder, or an .hdr environment map. Nothing is uploaded. " +
  "Draco, EXR, OBJ and PLY need the cistern program.";

let worker = null;
let loss = null;
let turn = Promise.resolve();
/** What is shown, which a new worker loads again. */
let shown = { scene: "", sceneFiles: [], map: null };

async function exchange(message) {
  if (!worker && message.frame) throw loss;
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const reply = await new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ lost: "The renderer could not be loaded." });
    worker.postMessage(message);
  });
  if (reply.lost) {
    worker.terminate();
    worker = null;
    throw (loss = new Lost(reply.lost));
  }
  if (reply.error) throw new Error(reply.error);
  return reply;
}

function send(message) {
  const reply = turn.then(() => exchange(message));
  turn = reply.catch(() => {});
  return reply;
}

/** A map that comes alone lights the scene that is shown. */
function choose(files) {
  const find = (pattern) => files.find(({ path }) => pattern.test(path));
  const scene = find(/\.(glb|gltf)$/i) ?? find(/\.(obj|ply)$/i);
  const map = find(/\.hdr$/i) ?? (scene ? null : find(/\.exr$/i));
  if (scene) return { scene: scene.path, sceneFiles: files, map };
  if (map) return { ...shown, map };
  throw new Error(`The page opens .glb, .gltf and .hdr files, and ${files[0].path} is none of those.`);
}

export async function open(files) {
  const wanted = files ? choose(files) : shown;
  const { scene, sceneFiles, map } = wanted;
  const all = map ? [...sceneFiles, map] : sceneFiles;
  const { status } = await send({ open: { files: all, scene, environment: map?.path ?? "" } });
  const keepsView = sceneFiles === shown.sceneFiles;
  shown = wanted;
  return { ...status, keeps_view: keepsView };
}

export const frame = (request) => send({ frame: request });
