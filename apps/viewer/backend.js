// Frames from `cistern view`. apps/web/backend.js has the same exports, and renders in the browser.
import { Lost } from "./lost.js";

/** With two requests under way, one frame is encoded and sent while the next renders. */
export const lanes = 2;
export const firstHeight = 540;
export const opensFiles = false;
export const advice = "";

async function ask(path, options) {
  let response, bytes;
  try {
    response = await fetch(path, options);
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch {
    throw new Lost("The connection to cistern view has dropped.", { retrySeconds: 2 });
  }
  if (response.status === 403) throw new Lost("The server has been started again. Open the address that it printed.");
  if (!response.ok) throw new Error(new TextDecoder().decode(bytes));
  return bytes;
}

const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

export async function open(files) {
  if (files) throw new Error("This page shows the scene that cistern view was started with.");
  return parse(await ask("scene"));
}

export async function frame(request) {
  const headers = { "Content-Type": "application/json" };
  const bytes = await ask("frame", { method: "POST", headers, body: JSON.stringify(request) });
  const end = bytes.indexOf(10);
  const picture = await createImageBitmap(new Blob([bytes.subarray(end + 1)]));
  return { status: parse(bytes.subarray(0, end)), picture };
}
