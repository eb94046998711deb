/**
 * The behaviour of partials/rules_fields.html, in the lobby and in the host's dialog.
 * No option is named here: tables/forms.py puts what this needs to know in each control's data attributes.
 */

import { parseAmount } from "../common/amounts.js";
import { find } from "../common/dom.js";
import { formatChips } from "../common/i18n.js";
import { HouseEdgeDisplay } from "./house-edge.js";

/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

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
 * Makes the preset buttons work, hides options that have no effect, and shows the house edge. Call it once.
 * @param {HTMLFormElement} form
 */
export function enhanceRulesForm(form) {
  const fields = find(".rules-fields", HTMLElement, form);
  const edge = new HouseEdgeDisplay(find(".edge", HTMLElement, fields));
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
      control.closest(".field")?.toggleAttribute("hidden", !hasEffect(control, rules));
    }
    // Only these are sent, so that a mistake in another field, such as a bet limit, cannot get the request refused.
    const affectingOdds = controls(form).filter((control) => "affectsOdds" in control.dataset);
    edge.show(Object.fromEntries(affectingOdds.map(({ name }) => [name, rules[name]])));
  }

  for (const { button, options } of presets) button.addEventListener("click", () => fillRules(form, options));
  fields.addEventListener("change", update);
  // Showing "10k" as 10,000 tells the host how it was read.
  for (const control of controls(form).filter((control) => "number" in control.dataset)) {
    control.addEventListener("change", () => fillRules(form, { [control.name]: valueOf(control) }));
  }
  // After the Back button, a browser restores what was typed but fires no change event.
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

/**
 * False if another option makes this one pointless, as no Charlies does to what a Charlie pays.
 * @param {Control} control
 * @param {Options} rules
 */
function hasEffect(control, rules) {
  /** @type {[string, unknown[]][]} */
  const conditions = JSON.parse(control.dataset.onlyWhen ?? "[]");
  return conditions.every(([other, values]) => values.includes(rules[other]));
}

/** @param {Control} control */
function valueOf(control) {
  if (isSwitch(control)) return control.checked;
  if (!("number" in control.dataset)) return control.value;
  return parseAmount(control.value).amount ?? control.value;
}
