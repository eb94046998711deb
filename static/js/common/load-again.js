// If the line drops while a page loads, this loads the page again once the missing file can be had.
// It is written into each page, because a file of its own could be the one that is missing.
{
  const RETRY_MS = 1500;
  let isWaiting = false;
  /** @param {string} url */
  const reloadOnceServed = (url) =>
    setTimeout(async () => {
      const response = await fetch(url).catch(() => null);
      if (response?.ok) location.reload();
      else reloadOnceServed(url);
    }, RETRY_MS);
  /** @param {Event} event */
  const noteFailure = ({ target }) => {
    const isStyle = target instanceof HTMLLinkElement && target.rel === "stylesheet";
    if (isWaiting || !(isStyle || target instanceof HTMLScriptElement)) return;
    isWaiting = true;
    reloadOnceServed(target instanceof HTMLScriptElement ? target.src : target.href);
  };
  window.addEventListener("error", noteFailure, { capture: true });
}
