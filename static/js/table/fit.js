/** Layout arithmetic: card sizes and seat widths at which everything fits the space available. */

/** @import { Hand } from "./protocol.js" */
/** @typedef {{width: number, height: number, caption: number, largest: number}} Room In pixels. */
/** @typedef {{card: number, steps: number[], widths: number[], captionsBeside?: number[]}} Fit */

const CARD_RATIO = 1.4;
// How much of a card shows under the next one, in card widths. The tight step shows just the corner.
const TIGHT_STEP = 0.45;
const LOOSE_STEP = 0.66;
const SPLIT_GAP = 0.2;
const SPARE_ROOM = 1.2;
const COMFORTABLE_PX = 38;
const READABLE_PX = 32;
const GAP_PX = 4;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {Hand} hand */
const overlaps = (hand) => Math.max(hand.cards.length, 2) - 1;
/**
 * The last card's width, which is more if it lies sideways.
 * @param {Hand} hand
 */
const lastCard = (hand) => (hand.doubled ? CARD_RATIO : 1);

/**
 * The largest cards at which all the hands fit: side by side if that stays readable, else in two rows.
 * @param {Hand[]} hands
 * @param {Room} room
 * @returns {Fit}
 */
function fitOverCaptions(hands, room) {
  const gap = hands.length > 1 ? SPLIT_GAP : 0;
  const spans = hands.map((hand) => gap + lastCard(hand) + TIGHT_STEP * overlaps(hand));
  /** @type {(rows: number, widths: number[]) => {widths: number[], card: number}} */
  const arrange = (rows, widths) => {
    const byWidth = widths.map((width, index) => (width - GAP_PX) / spans[index]);
    const card = Math.min(room.largest, ...byWidth, (room.height / rows - room.caption) / CARD_RATIO);
    return { widths, card: Math.max(1, Math.floor(card)) };
  };
  const oneRow = arrange(
    1,
    spans.map((span) => Math.floor((room.width * span) / sum(spans))),
  );
  const twoRows = arrange(
    2,
    spans.map(() => Math.floor(room.width / Math.ceil(hands.length / 2))),
  );
  const { widths, card } = oneRow.card >= Math.min(READABLE_PX, twoRows.card) ? oneRow : twoRows;
  const steps = hands.map((hand, index) =>
    Math.min(LOOSE_STEP, ((widths[index] - GAP_PX) / card - gap - lastCard(hand)) / overlaps(hand)),
  );
  // With room to spare, split hands stay together over their seat.
  const together = widths.map((width, index) => Math.min(width, card * (spans[index] + SPARE_ROOM)));
  return { card, steps, widths: hands.length > 1 && widths === oneRow.widths ? together : widths };
}

/**
 * Fits the hands in one row, each with its caption beside it, which allows larger cards in a low, wide seat.
 * @param {Hand[]} hands
 * @param {Room} room
 * @returns {Fit}
 */
function fitBesideCaptions(hands, room) {
  const spans = hands.map((hand) => lastCard(hand) + TIGHT_STEP * overlaps(hand));
  const captions = hands.map((hand) => room.caption * (hand.rank === "total" ? 2.7 : 4));
  const forCards = room.width - GAP_PX * hands.length - sum(captions);
  const card = Math.floor(Math.min(room.largest, forCards / sum(spans), room.height / CARD_RATIO));
  const spare = (forCards - card * sum(spans)) / hands.length;
  return {
    card,
    steps: hands.map(() => TIGHT_STEP),
    widths: spans.map((span, index) => Math.floor(card * span + GAP_PX + captions[index] + spare)),
    captionsBeside: captions.map((caption) => caption + spare),
  };
}

/** @type {(hands: Hand[], room: Room) => Fit} */
export function fitHands(hands, room) {
  const over = fitOverCaptions(hands, room);
  if (over.card >= (hands.length > 1 ? READABLE_PX : Math.max(COMFORTABLE_PX, room.largest * 0.45))) return over;
  const beside = fitBesideCaptions(hands, room);
  return beside.card > over.card + GAP_PX ? beside : over;
}

/**
 * Returns the seat's width, relative to that of a seat with one hand.
 * @param {number} hands
 */
export function seatWeight(hands) {
  return 1 + 0.65 * Math.max(0, hands - 1);
}

/**
 * Lays seats out in rows, for a phone. Cells are of equal width until a seat splits and needs more.
 * @param {number[]} weights
 * @param {number} columns
 * @returns {number[]} each seat's share of its row
 */
export function gridShares(weights, columns) {
  return weights.map((weight, index) => {
    const start = index - (index % columns);
    const row = weights.slice(start, start + columns);
    return weight / (sum(row) + columns - row.length);
  });
}

/**
 * How far up the table's curve each seat sits, from 0 in the middle to about 1 at the ends.
 * @param {number[]} weights
 */
export function arcRises(weights) {
  const halfWidth = Math.max(sum(weights), 6) / 2;
  return weights.map((weight, index) => {
    const fromMiddle = Math.abs(sum(weights.slice(0, index)) + weight / 2 - sum(weights) / 2);
    // A wide seat rises a little more, so that its outer hand is still on the cloth.
    return Math.min(1, ((fromMiddle + weight / 4) / halfWidth / 0.93) ** 2.6);
  });
}
