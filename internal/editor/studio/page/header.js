// The workflow's name, the downloads, the theme, and word of a server that has stopped.

import { button, byId } from "./dom.js";
import { complain } from "./notice.js";
import { post } from "./server.js";
import { state, watch } from "./state.js";

/** @param {string} format */
async function download(format) {
  const content = await (await post("download", { inputs: state.inputs, format })).blob();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `${state.structure?.name}${format === "json" ? ".calls" : ""}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

export function startHeader() {
  for (const [label, format] of Object.entries({ Calls: "json", GLB: "glb", STL: "stl", PNG: "png" })) {
    byId("downloads", HTMLElement).append(button(label, () => download(format).catch(complain)));
  }
  byId("theme", HTMLButtonElement).onclick = switchTheme;
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;

  watch(["structure"], () => {
    document.title = `${state.structure?.name} · wfc studio`;
    byId("name", HTMLElement).textContent = state.structure?.name ?? "";
    byId("description", HTMLElement).textContent = state.structure?.description ?? "";
  });
  watch(["isConnected"], () => {
    byId("status", HTMLElement).textContent = state.isConnected ? "" : "wfc studio has stopped. Start it again, and open its new address.";
  });
}
