/** For pages that do not update themselves. */

/** The Back button can bring a page back from memory just as it was left, so load it again. */
export function reloadOnReturn() {
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
}
