/** The text under the rules form that gives the house edge, or the players' edge, of the chosen rules. */

import { fetchOrGiveUp } from "../common/api.js";
import { gettext, interpolate } from "../common/i18n.js";

const DEBOUNCE_MS = 300;
const RETRY_MS = 5000;

export class HouseEdgeDisplay {
  #element;
  #query = "";
  #visible = false;
  #timer = 0;
  /** @type {Map<string, number>} */
  #edgeByQuery = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    // Nothing is computed for a form that nobody is looking at, such as one in a closed dialog.
    new IntersectionObserver((entries) => {
      this.#visible = entries[entries.length - 1].isIntersecting;
      this.#refresh(0);
    }).observe(element);
  }

  /** @param {Record<string, unknown>} options The options that affect the odds. */
  show(options) {
    const query = new URLSearchParams(Object.entries(options).map(([key, value]) => [key, String(value)]));
    if (query.toString() === this.#query) return;
    this.#query = query.toString();
    this.#refresh(DEBOUNCE_MS);
  }

  /** @param {number} delayMs */
  #refresh(delayMs) {
    clearTimeout(this.#timer);
    if (!this.#visible) return;
    const edge = this.#edgeByQuery.get(this.#query);
    if (edge !== undefined) {
      this.#write(...describe(edge));
      return;
    }
    this.#element.setAttribute("aria-busy", "true");
    this.#element.textContent = gettext("Working out the edge…");
    this.#timer = window.setTimeout(() => this.#load(this.#query), delayMs);
  }

  /** @param {string} query */
  async #load(query) {
    const edge = await fetchEdge(`${this.#element.dataset.edgeUrl}?${query}`);
    if (edge !== null) this.#edgeByQuery.set(query, edge);
    if (query !== this.#query) return;
    if (edge === null) {
      this.#write("", gettext("The edge cannot be worked out just now."));
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#refresh(0), RETRY_MS);
    } else {
      this.#write(...describe(edge));
    }
  }

  /**
   * @param {string} figure
   * @param {string} remark
   */
  #write(figure, remark) {
    this.#element.removeAttribute("aria-busy");
    // Leave unchanged text alone, or a screen reader would announce it again.
    if (this.#element.textContent === `${figure} ${remark}`) return;
    const strong = document.createElement("strong");
    strong.textContent = figure;
    this.#element.replaceChildren(...(figure ? [strong] : []), ` ${remark}`);
  }
}

/**
 * @param {string} url
 * @returns {Promise<number | null>}
 */
async function fetchEdge(url) {
  try {
    const response = await fetchOrGiveUp(url);
    return response.ok ? (await response.json()).house_edge : null;
  } catch {
    return null;
  }
}

/**
 * @param {number} houseEdge
 * @returns {[string, string]}
 */
function describe(houseEdge) {
  const percent = `${Math.abs(houseEdge * 100).toFixed(2)}%`;
  const template = houseEdge < 0 ? gettext("Players’ edge %(percent)s") : gettext("House edge %(percent)s");
  return [interpolate(template, { percent }), gettext("per bet, with perfect play")];
}
