/**
 * The behaviour of partials/rules_fields.html, in the lobby and in the host's dialog.
 * No option is named here: tables/forms.py puts what this needs to know in each control's data attributes.
 */

import { parseAmount, parsePercent, parseSeconds } from "../common/amounts.js";
import { element, find } from "../common/dom.js";
import { formatChips, gettext, interpolate } from "../common/i18n.js";
import { HouseEdgeDisplay } from "./house-edge.js";

/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * The form's options as `set_rules` takes them. An unreadable number stays text, for the server to refuse.
 * @param {HTMLFormElement} form
 * @returns {Options}
 */
export function readRules(form) {
  const chosen = controls(form).filter((control) => !isRadio(control) || control.checked);
  return Object.fromEntries(chosen.map((control) => [control.name, valueOf(control)]));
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
    clearProblem(control);
    if (isSwitch(control)) control.checked = value;
    else if (isRadio(control)) control.checked = control.value === value;
    else control.value = typeof value === "number" ? formatChips(value) : value;
  }
  find(".rules-fields", HTMLElement, form).dispatchEvent(new Event("change"));
}

/**
 * Shows the server's refusal at the option's own field, under the name that the form gives it.
 * @type {(form: HTMLFormElement, option: string, message: string) => boolean} false if it has no field on show
 */
export function showOptionProblem(form, option, message) {
  controls(form).forEach(clearProblem);
  const control = controls(form).find(({ name }) => name === option);
  const field = control?.closest(".field");
  if (!control || !field || field.hasAttribute("hidden")) return false;
  const label = find(".field__label", HTMLElement, field).textContent ?? option;
  const id = `${control.id}_error`;
  // Only where the message names the option, and not where "seats" is an ordinary word in a sentence.
  const text = message.startsWith(option) || option.includes("_") ? message.replace(option, label) : message;
  field.append(element("p", { class: "field__error", id, role: "alert" }, text));
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", id);
  for (const folded of form.querySelectorAll("details")) folded.open ||= folded.contains(field);
  control.focus();
  field.scrollIntoView({ block: "center" });
  return true;
}

/**
 * The server would only say what the range is, which misleads someone whose 1.5 min is within it.
 * @param {HTMLFormElement} form
 * @returns {boolean} true if a number cannot be read, and its field now says so
 */
export function showUnreadableNumber(form) {
  const control = controls(form).find((each) => each.dataset.number && each.value.trim() && typeof valueOf(each) === "string");
  if (!control) return false;
  const template = gettext("“%(text)s” is unclear. Type a whole number, in digits only.");
  return showOptionProblem(form, control.name, interpolate(template, { text: control.value.trim() }));
}

/** @param {Control} control */
function clearProblem(control) {
  control.removeAttribute("aria-invalid");
  control.removeAttribute("aria-errormessage");
  control.closest(".field")?.querySelector(".field__error")?.remove();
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
 * @param {Control} control
 * @returns {control is HTMLInputElement & {type: "radio"}}
 */
function isRadio(control) {
  return control.type === "radio";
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
  const { value, dataset } = control;
  if (dataset.number === "seconds") return parseSeconds(value) ?? value;
  if (dataset.number === "percent") return parsePercent(value) ?? value;
  return dataset.number ? (parseAmount(value).amount ?? value) : value;
}
