/** A form that is left open must not undo what was changed elsewhere meanwhile, such as on the host's other device. */

/** @typedef {Record<string, string | number | boolean>} Values */

/**
 * Returns a function to call with the real values whenever they may have changed. It puts each change in the form,
 * unless that field has been edited.
 * @type {(read: () => Values, fill: (changed: Values) => void) => (values: object) => void}
 */
export function followChanges(read, fill) {
  /** @type {Values} */
  let last = {};
  return (values) => {
    const changed = Object.entries(values).filter(([key, value]) => key in last && value !== last[key]);
    if (changed.length) {
      const shown = read();
      fill(Object.fromEntries(changed.filter(([key]) => String(shown[key]) === String(last[key]))));
    }
    last = { ...values };
  };
}

/** @param {Record<string, HTMLInputElement | HTMLSelectElement>} fields by the name of the value that each shows */
export function followFields(fields) {
  const propertyOf = (/** @type {string} */ key) => (fields[key].type === "checkbox" ? "checked" : "value");
  return followChanges(
    () => Object.fromEntries(Object.keys(fields).map((key) => [key, Reflect.get(fields[key], propertyOf(key))])),
    (changed) => Object.entries(changed).forEach(([key, value]) => Reflect.set(fields[key], propertyOf(key), value)),
  );
}
