// Runs the loader and the renderer off the page's thread. It is sent one message at a time, and answers each.
import createProgram from "./cistern.js";

let program;
let loads = 0;

async function start() {
  if (!navigator.gpu) {
    throw new Error(isSecureContext ? "This browser has no WebGPU. Try a recent Chrome or Edge, or run cistern view."
                                    : "A browser offers WebGPU only to pages from HTTPS or localhost.");
  }
  if (!WebAssembly.Suspending) {
    throw new Error("This browser lacks WebAssembly's promise integration (JSPI). Try a recent Chrome or Edge.");
  }
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("This browser finds no GPU for WebGPU. It may be turned off in its settings.");
  return createProgram({ adapter, printErr: console.debug });
}

async function call(name, ...texts) {
  await program.ccall(name, null, texts.map(() => "string"), texts, { async: true });
  return program.reply;
}

/** The files lie in the program's memory only while it reads them. */
async function open({ files, scene, environment }) {
  const { FS } = program;
  const written = new Set();
  FS.mkdir(`/dropped${++loads}`);
  FS.chdir(`/dropped${loads}`);
  try {
    for (const { path, file } of files) {
      FS.createPath(".", path.split("/").slice(0, -1).join("/"));
      FS.writeFile(path, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
      written.add(path);
    }
    return await call("open_scene", scene, environment);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { error: `The files cannot be read: ${error.message}` };
  } finally {
    for (const path of written) FS.unlink(path);
  }
}

onmessage = async ({ data }) => {
  try {
    program ??= await start();
    const { image, ...reply } = await (data.open ? open(data.open) : call("render_frame", JSON.stringify(data.frame)));
    if (program.lost) throw new Error(`The browser has lost the GPU: ${program.lost}`);
    const picture = image && (await createImageBitmap(image));
    postMessage({ ...reply, picture }, picture ? [picture] : []);
  } catch (error) {
    const hasCrashed = error instanceof WebAssembly.RuntimeError;
    postMessage({ lost: hasCrashed ? `The renderer has stopped: ${error.message}` : error.message });
  }
};
