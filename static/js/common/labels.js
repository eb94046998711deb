/** What actions, hands and presets are called. The page has them from tables/labels.py, already translated. */

import { find } from "./dom.js";

/**
 * @type {Record<"actions" | "even_money" | "ranks" | "outcomes" | "presets" | "side_bets" | "combinations", Record<string, string>> & {
 *   options: Record<string, {label: string, values: Record<string, string>}>
 * }} Only a table's pages have `options`.
 */
export const LABELS = JSON.parse(find("#labels", HTMLScriptElement).text);

/** @type {(action: string, isEvenMoney?: boolean) => string} As its button has it. */
export function actionName(action, isEvenMoney = false) {
  return (isEvenMoney ? LABELS.even_money : LABELS.actions)[action] ?? action;
}
