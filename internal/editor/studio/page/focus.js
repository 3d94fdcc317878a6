// F6 goes to the next pane, since a long list of parameters takes many presses of Tab.

const firstControl = "[role=treeitem][tabindex='0'], .scrolls :is(input, select, button), canvas:not([hidden])";

export function startFocus() {
  addEventListener("keydown", (event) => {
    if (event.key !== "F6") return;
    event.preventDefault();
    const panes = [...document.querySelectorAll("section")].filter((pane) => pane.querySelector(firstControl));
    const present = panes.findIndex((pane) => pane.contains(document.activeElement));
    const next = panes.at((present + (event.shiftKey ? -1 : 1)) % panes.length)?.querySelector(firstControl);
    if (next instanceof HTMLElement) next.focus();
  });
}
