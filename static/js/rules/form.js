/** Brings partials/rules_fields.html to life, in the lobby and in the host's dialog. */

import { parseAmount } from "../common/amounts.js";
import { find } from "../common/dom.js";
import { formatChips } from "../common/i18n.js";
import { EdgeLine } from "./edge.js";

/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @type {Record<string, (rules: Options) => unknown>} Options that mean nothing without another. */
const SHOWN_WHEN = {
  split_by: (rules) => rules.max_hands !== 1,
  split_aces_one_card: (rules) => rules.max_hands !== 1,
  double_after_split: (rules) => rules.double && rules.max_hands !== 1,
  five_card_charlie_pays: (rules) => rules.charlie,
  six_card_charlie_pays: (rules) => rules.charlie,
  one_eyed_jack_pays: (rules) => rules.one_eyed_jack,
};

/**
 * The form's options as `set_rules` takes them. An unreadable number stays text, for the server to refuse.
 * @param {HTMLFormElement} form
 * @returns {Options}
 */
export function readRules(form) {
  return Object.fromEntries(controls(form).map((control) => [control.name, valueOf(control)]));
}

/**
 * Sets the options that `rules` names, and leaves the rest.
 * @param {HTMLFormElement} form
 * @param {object} rules
 */
export function fillRules(form, rules) {
  const values = new Map(Object.entries(rules));
  for (const control of controls(form)) {
    const value = values.get(control.name);
    if (value === undefined) continue;
    if (isSwitch(control)) control.checked = value;
    else control.value = typeof value === "number" ? formatChips(value) : value;
  }
  find(".rules-fields", HTMLElement, form).dispatchEvent(new Event("change"));
}

/**
 * Wires up the presets, the dependent options and the live edge. Call it once.
 * @param {HTMLFormElement} form
 */
export function enhanceRulesForm(form) {
  const fields = find(".rules-fields", HTMLElement, form);
  const edge = new EdgeLine(find(".edge", HTMLElement, fields));
  const presets = [...fields.querySelectorAll("button")].map((button) => ({
    button,
    options: /** @type {Options} */ (JSON.parse(button.dataset.preset ?? "")),
  }));

  function update() {
    const rules = readRules(form);
    let custom = true;
    for (const { button, options } of presets) {
      const chosen = Object.keys(options).every((option) => options[option] === rules[option]);
      button.setAttribute("aria-pressed", String(chosen));
      if (chosen) custom = false;
    }
    find("[data-custom]", HTMLElement, fields).hidden = !custom;
    for (const control of controls(form)) {
      const isShown = SHOWN_WHEN[control.name];
      if (isShown) control.closest(".field")?.toggleAttribute("hidden", !isShown(rules));
    }
    // The edge is that of a full shoe, so a half-typed penetration need not hold it up.
    const shaping = Object.keys(presets[0].options).filter((option) => option !== "penetration");
    edge.show(Object.fromEntries(shaping.map((option) => [option, rules[option]])));
  }

  for (const { button, options } of presets) button.addEventListener("click", () => fillRules(form, options));
  fields.addEventListener("change", update);
  // Showing "10k" as 10,000 tells the host how it was read.
  for (const control of controls(form).filter((control) => "number" in control.dataset)) {
    control.addEventListener("change", () => fillRules(form, { [control.name]: valueOf(control) }));
  }
  // Going back to the page, a browser restores what was typed without an event.
  window.addEventListener("pageshow", update);
  update();
}

/**
 * @param {HTMLFormElement} form
 * @returns {Control[]}
 */
function controls(form) {
  return [.../** @type {NodeListOf<Control>} */ (form.querySelectorAll(".rules-fields :is(input, select)"))];
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & {type: "checkbox"}}
 */
function isSwitch(control) {
  return control.type === "checkbox";
}

/** @param {Control} control */
function valueOf(control) {
  if (isSwitch(control)) return control.checked;
  if (!("number" in control.dataset)) return control.value;
  return parseAmount(control.value).amount ?? control.value;
}
