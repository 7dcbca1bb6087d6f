// Files that the user drops or picks, each as { path, file }.
import { $ } from "./dom.js";

async function filesUnder(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) return [{ path, file: await new Promise((...ends) => entry.file(...ends)) }];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length > 0; ) {
    for (const child of batch) found.push(...(await filesUnder(child)));
  }
  return found;
}

const named = (file) => ({ path: file.name, file });

async function filesOf(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesUnder(entry) : named(item.getAsFile());
  });
  return (await Promise.all(lists)).flat();
}

export function takeFiles(open, fail) {
  $("open").onclick = () => $("files").click();
  $("files").onchange = () => {
    const files = [...$("files").files].map(named);
    $("files").value = "";
    if (files.length > 0) open(files);
  };
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    filesOf(event.dataTransfer).then((files) => files.length > 0 && open(files), fail);
  });
}
