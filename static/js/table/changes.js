/** Rebuilds a table's whole frame from the previous one and a `changes` message. */

/** @import { Changes, Frame } from "./protocol.js" */

/** @type {(previous: Frame, changes: Changes) => Frame} */
export function withChanges(previous, { seat_changes: seatChanges = [], ...fields }) {
  /** @type {Frame} */
  const frame = { ...previous, ...fields, type: "table" };
  frame.seats = frame.seats.map((seat) => ({ ...seat, ...seatChanges.find((each) => each.seat === seat.seat) }));
  return frame;
}
