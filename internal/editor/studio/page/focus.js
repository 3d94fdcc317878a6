// F6 goes to the next pane, since a long list of parameters takes many presses of Tab.

/** @param {Element} pane */
function firstControl(pane) {
  const controls = [...pane.querySelectorAll("[role=treeitem][tabindex='0'], .scrolls :is(input, select, .problem, .calls button), canvas")];
  return controls.filter((control) => control instanceof HTMLElement).find((control) => control.checkVisibility());
}

export function startFocus() {
  addEventListener("keydown", (event) => {
    if (event.key !== "F6") return;
    event.preventDefault();
    const all = [...document.querySelectorAll("section")];
    const panes = event.shiftKey ? all.reverse() : all;
    const next = panes.findIndex((pane) => pane.contains(document.activeElement)) + 1;
    [...panes.slice(next), ...panes.slice(0, next)].map(firstControl).find(Boolean)?.focus();
  });
}
