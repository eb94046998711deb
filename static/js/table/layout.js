/**
 * Chooses the page's layout, and switches on its stylesheets. Media queries cannot do this, because the choice
 * depends on the size of the text as well as of the window: with doubled text, a laptop has a phone's room.
 */

import { element } from "../common/dom.js";
import { Signal } from "./signal.js";

/** @typedef {"wide" | "upright" | "sideways" | "scrolling"} LayoutName */

const PANEL_BESIDE_REM = 75;

/** @type {(width: number, height: number) => LayoutName} In rem. */
function layoutFor(width, height) {
  if (width >= 56.25 && height >= 35) return "wide";
  if (width >= 35 && height < 35) return height >= 18 ? "sideways" : "scrolling";
  return width >= 19 && height >= 33 ? "upright" : "scrolling";
}

export const layout = {
  /** @type {LayoutName | null} */
  name: null,
  hasRoomForPanel: false,
  /** @type {Signal<[]>} */
  changed: new Signal(),
};

export const remInPixels = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

function update() {
  const root = document.documentElement;
  const rem = remInPixels();
  // An on-screen keyboard shrinks some browsers' windows. The field must not move while it is being typed in.
  if (layout.name && document.activeElement instanceof HTMLInputElement && innerWidth === lastWidth) return;
  lastWidth = innerWidth;
  const name = layoutFor(innerWidth / rem, root.clientHeight / rem);
  const hasRoomForPanel = name === "wide" && innerWidth / rem >= PANEL_BESIDE_REM;
  if (name === layout.name && hasRoomForPanel === layout.hasRoomForPanel) return;
  Object.assign(layout, { name, hasRoomForPanel });
  for (const link of document.querySelectorAll("link")) {
    if (link.dataset.layouts) link.media = link.dataset.layouts.split(" ").includes(name) ? "all" : "not all";
  }
  layout.changed.emit();
}

let lastWidth = 0;
const oneRem = element("div", { class: "one-rem" });
document.body.append(oneRem);
new ResizeObserver(() => requestAnimationFrame(update)).observe(oneRem);
window.addEventListener("resize", update);
document.addEventListener("focusout", () => requestAnimationFrame(update));
update();
