/** The lobby socket, kept open for as long as the page is in sight. */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
// This socket takes no pings. A quiet one is opened again instead, since a new one gets the list at once.
const QUIET_MS = 30_000;
const ANSWER_WITHIN_MS = 8_000;

/**
 * @param {(tables: import("./table-list.js").Summary[]) => void} onTables
 * @param {() => void} onLost
 */
export function followLobby(onTables, onLost) {
  /** @type {WebSocket | null} */
  let socket = null;
  let retryMs = FIRST_RETRY_MS;
  let timer = 0;

  function reconnect() {
    clearTimeout(timer);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = document.hidden ? null : open();
  }

  function open() {
    const opened = new WebSocket(`${location.origin.replace("http", "ws")}/ws/lobby/`);
    timer = window.setTimeout(() => {
      onLost();
      timer = window.setTimeout(reconnect, QUIET_MS);
    }, ANSWER_WITHIN_MS);
    opened.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type !== "lobby") return;
      retryMs = FIRST_RETRY_MS;
      clearTimeout(timer);
      timer = window.setTimeout(reconnect, QUIET_MS);
      onTables(message.tables);
    };
    opened.onclose = () => {
      onLost();
      clearTimeout(timer);
      // The jitter spreads out the crowd that a restart sends back.
      timer = window.setTimeout(reconnect, retryMs * (0.5 + Math.random()));
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
    return opened;
  }

  // After a screen lock or a change of network, a socket can look open and be dead.
  document.addEventListener("visibilitychange", reconnect);
  window.addEventListener("online", reconnect);
  reconnect();
}
