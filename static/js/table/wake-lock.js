/** Keeps the screen from going to sleep. */

/** @import { Signal } from "./signal.js" */

/**
 * @template View
 * @param {{view: View | null, changed: Signal<[View]>}} source
 * @param {(view: View) => boolean} wanted
 */
export function keepScreenAwake(source, wanted) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  const update = () => {
    const awake = !document.hidden && source.view !== null && wanted(source.view);
    if (awake) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    else {
      lock?.then((sentinel) => sentinel?.release());
      lock = null;
    }
  };
  source.changed.listen(update);
  document.addEventListener("visibilitychange", update);
}
