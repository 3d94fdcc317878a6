// The workflow's name, the downloads, the theme, and word of a server that has stopped.

import { button, byId } from "./dom.js";
import { complain } from "./notice.js";
import { h, render } from "./render.js";
import { post, Refusal } from "./server.js";
import { state, watch } from "./state.js";

/** @type {(format: string, picture: () => Promise<Blob | null>) => Promise<void>} */
async function download(format, picture) {
  if (format === "png" && !state.view?.model) throw new Refusal("these inputs give an error, which is among the problems");
  const content = format === "png" ? await picture() : await (await post("download", { inputs: state.inputs, format })).blob();
  if (!content) throw new Refusal("the browser has made no picture");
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

/** @param {() => Promise<Blob | null>} picture Gives the model as it is seen. */
export function startHeader(picture) {
  const formats = Object.entries({ Calls: "json", GLB: "glb", STL: "stl", PNG: "png" });
  const buttons = formats.map(([label, format]) => button(label, () => download(format, picture).catch(complain)));
  render(byId("downloads", HTMLElement), [h("span", { className: "label" }, "Download"), ...buttons]);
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
