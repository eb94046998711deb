/**
 * A signal that aborts a request after this long. Safari has `AbortSignal.timeout` only from version 16.
 * @param {number} ms
 */
export function timeoutSignal(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
