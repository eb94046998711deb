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
    if (awake) lock ??= request();
    else {
      lock?.then((sentinel) => sentinel?.release());
      lock = null;
    }
  };
  const request = () => {
    const forget = () => {
      if (lock === asked) lock = null;
      return null;
    };
    // eslint-disable-next-line support/scripts -- Without it the screen sleeps as usual.
    const asked = navigator.wakeLock?.request("screen").catch(forget);
    asked?.then((sentinel) => sentinel?.addEventListener("release", forget));
    return asked;
  };
  source.changed.listen(update);
  document.addEventListener("visibilitychange", update);
  // WebKit refuses the lock unless it is asked for during a tap or a key press.
  for (const type of ["pointerup", "click", "keydown"]) document.addEventListener(type, update, { capture: true });
}
