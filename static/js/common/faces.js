/** A player's face: a colour and an emblem, such as "mint cat". It needs faces.css and partials/emblems.html. */

import { svgElement } from "./dom.js";

/** @param {string} face The class that sets `--face` to its colour. */
export const colourClass = (face) => `face--${face.split(" ")[0]}`;

/** @param {string} face It is only decoration, because a name always goes with it. */
export function faceElement(face) {
  return svgElement(
    "svg",
    { class: `face ${colourClass(face)}`, viewBox: "-14 -14 28 28", "aria-hidden": "true" },
    svgElement("circle", { r: 14 }),
    svgElement("use", { href: `#emblem-${face.split(" ")[1]}` }),
  );
}
