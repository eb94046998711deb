/** The drawing of a card's face, 100 by 140. Ranks are strokes, so that they look alike on every device. */

import { svgElement } from "./dom.js";

/** @type {Record<string, string>} An SVG path for each rank, 20 wide and 28 high. */
const RANKS = {
  A: "M1 28 10 0l9 28M4.5 20h11",
  2: "M2 8C2-2.5 18-2.5 18 8c0 8-16 11-16 20h17",
  3: "M3 0h14L9 11c12-1 12 17 0 17-3 0-6-1.5-7.5-4",
  4: "M14 28V0L1 20h19",
  5: "M17 0H4L3 12c6-4 15-2 15 7 0 11-13 11-16.5 5",
  6: "M15 1C7-2 2 5 2 18c0 13 16 13 16 1.5S3 9 2 18",
  7: "M2 0h16C11 9 8 18 7.5 28",
  8: "M10 12.5C1 12.5 1 0 10 0s9 12.5 0 12.5C-1 12.5-1 28 10 28s11-15.5 0-15.5",
  9: "M5 27c8 3 13-4 13-17C18-3 2-3 2 8.5S17 19 18 10",
  T: "M0 0v28M8.5 7c0-9.3 12.5-9.3 12.5 0v14c0 9.3-12.5 9.3-12.5 0z",
  J: "M16 0v20c0 10.7-14 10.7-14 0M10 0h9",
  Q: "M2 8C2-2.7 18-2.7 18 8v12c0 10.7-16 10.7-16 0zM11 20l9 9",
  K: "M3 0v28M18 0 3 17M9 11l10 17",
};

/** @type {Record<string, string>} An SVG path for each suit, 20 high and centred on the origin. */
const SUITS = {
  S: "M0-10C2-6 9-3 9 2c0 5-6 6-8 2 0 3 1 5 3 6h-8c2-1 3-3 3-6-2 4-8 3-8-2 0-5 7-8 9-12z",
  H: "M0 10C-2 5.5-9.5 1-9.5-4.5-9.5-11-1.5-11.5 0-5 1.5-11.5 9.5-11 9.5-4.5 9.5 1 2 5.5 0 10z",
  D: "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5z",
  C: "M-2.6-2a4.5 4.5 0 1 1 5.2 0A4.5 4.5 0 1 1 1 4c0 3 1 5 3 6h-8c2-1 3-3 3-6a4.5 4.5 0 1 1-1.6-6z",
};

/** @type {Record<string, [number[], number[]]>} The y of each suit symbol: in the side columns, then the middle. */
const PIPS = {
  2: [[], [36, 104]],
  3: [[], [34, 70, 106]],
  4: [[36, 104], []],
  5: [[36, 104], [70]],
  6: [[34, 70, 106], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

/** @typedef {[paint: string, outline: string][]} Figure The upper half of a court card. */

/** @type {Figure} */
const ROBE = [
  ["ink", "M29 70c0-11 7-15 14-17h14c7 2 14 6 14 17z"],
  ["gold", "M43 53l7 10 7-10 4 1.5L50 70 39 54.5z"],
];
/** @type {Figure} */
const FACE = [
  ["skin", "M42 33h16v10c0 13-16 13-16 0z"],
  ["line", "M45 39.5h2.5m5 0H55M50 40v4"],
];
/** @type {Figure} */
const CAP = [
  ["gold", "M55 27c2-7 8-10 14-9-1 6-6 10-12 11z"],
  ["ink", "M38 32c-2-11 24-13 24 0z"],
  ["gold", "M38.5 31h23v3.5h-23z"],
];
/** @type {Record<string, Figure>} */
const COURTS = {
  K: [
    ...ROBE,
    ["hair", "M40 32h20l3 19H37z"],
    ...FACE,
    ["hair", "M42 44q4 4 8 1.5 4 2.5 8-1.5c0 8-4 12-8 15-4-3-8-7-8-15z"],
    ["gold", "M40 34l-3-15 7.5 7L50 17l5.5 9 7.5-7-3 15z"],
    ["ink", "M50 26.5l2.5 3-2.5 3-2.5-3z"],
  ],
  Q: [
    ["hair", "M40 32c-3 9-2 14-6 22 8 5 24 5 32 0-4-8-3-13-6-22z"],
    ...ROBE,
    ["skin", "M46 49h8l2 5-6 8-6-8z"],
    ...FACE,
    ["ink", "M47 47.5q3-1.5 6 0-3 3-6 0z"],
    ["gold", "M40.5 35L38 24q5 5 7-2 3 4 5-3 2 7 5 3 2 7 7 2l-2.5 11q-9.5-4-19 0z"],
  ],
  J: [...ROBE, ["hair", "M40 33h20l2 15H38z"], ...FACE, ["line", "M48 47.5h4"], ...CAP],
};
/** @type {Figure} The jacks of spades and hearts are seen from the side. */
const ONE_EYED_JACK = [
  ...ROBE,
  ["skin", "M42 33h15v21H48v-3c-5 1-6-1-6-5.5l-3-1 3-6z"],
  ["hair", "M51 33h9c0 7 1 11 3 15-4 4-10 3-11-1z"],
  ["line", "M44.5 39.5H47M42.5 47.5H45"],
  ...CAP,
];

const UPSIDE_DOWN = "rotate(180 50 70)";

/** @type {(suit: string, x: number, y: number, scale: number, turned?: boolean) => SVGElement} */
const pip = (suit, x, y, scale, turned = false) =>
  svgElement("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${turned ? -scale : scale})` });

/** @type {(rank: string, transform: string) => SVGElement} */
const glyph = (rank, transform) =>
  svgElement("path", { class: "playing-card__rank", d: RANKS[rank], transform });

/** @type {(rank: string, suit: string, transform: string | null) => SVGElement} */
function courtHalf(rank, suit, transform) {
  const figure = rank === "J" && "SH".includes(suit) ? ONE_EYED_JACK : COURTS[rank];
  const shapes = figure.map(([paint, d]) => svgElement("path", { class: `playing-card__${paint}`, d }));
  return svgElement("g", { transform }, ...shapes);
}

/** @type {(rank: string, suit: string) => SVGElement[]} */
function centre(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 2.3)];
  if (rank in COURTS) {
    return [
      svgElement("rect", { class: "playing-card__frame", x: 27, y: 12, width: 46, height: 116, rx: 4 }),
      courtHalf(rank, suit, null),
      courtHalf(rank, suit, UPSIDE_DOWN),
    ];
  }
  const [sides, middle] = PIPS[rank];
  const places = [
    ...sides.flatMap((y) => [
      [36, y],
      [64, y],
    ]),
    ...middle.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(suit, x, y, places.length > 6 ? 0.86 : 1.05, y > 70));
}

/**
 * Draws the face twice: in full detail, and in a simpler, bold form that the stylesheet picks for small cards.
 * @param {string} rank
 * @param {string} suit
 */
export function drawFace(rank, suit) {
  const corner = (/** @type {string | null} */ transform) =>
    svgElement("g", { transform }, glyph(rank, "translate(6.5 10) scale(.76)"), pip(suit, 14, 45, 0.75));
  const full = svgElement(
    "g",
    { class: "playing-card__full" },
    ...centre(rank, suit),
    corner(null),
    corner(UPSIDE_DOWN),
  );
  const emblem =
    rank in COURTS ? courtHalf(rank, suit, "translate(5 45) scale(1.27)") : pip(suit, 68, 106, 2.3);
  const bold = svgElement(
    "g",
    { class: "playing-card__bold" },
    glyph(rank, "translate(10 12) scale(1.35)"),
    pip(suit, 23.5, 73, 1.4),
    emblem,
  );
  return svgElement("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, full, bold);
}
