/** The order of a shoe, from its published seed. docs/fairness.md describes the scheme. */

import { fromHex, hmac, sha256, toHex } from "./sha256.js";

/** @typedef {{scheme: number, commitment: string, decks: number, entropy: string[], seed: string | null}} Proof */

export const SCHEME = 1;
const MAX_DECKS = 8;
const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

export class Shuffle {
  #seed;
  #proof;
  /** @type {number[][]} */
  #passes = [];

  /** @param {Proof} proof */
  constructor(proof) {
    this.#proof = proof;
    this.#seed = fromHex(proof.seed ?? "");
    this.size = proof.decks * DECK.length;
  }

  /** @param {string} commitment */
  matchesCommitment(commitment) {
    const { seed, decks } = this.#proof;
    const wellFormed = /^[0-9a-f]{64}$/.test(seed ?? "") && Number.isInteger(decks) && decks > 0 && decks <= MAX_DECKS;
    return wellFormed && toHex(sha256(this.#seed)) === commitment;
  }

  /**
   * The cards of a round that begins `offset` cards into the shoe.
   * @param {number} offset
   * @param {number} count
   */
  deal(offset, count) {
    const dealt = this.#order(0).slice(offset, offset + count);
    for (let pass = 1; dealt.length < count; pass++) {
      const whole = this.#order(pass);
      const rest = whole.filter((number) => !dealt.includes(number));
      dealt.push(...(rest.length ? rest : whole).slice(0, count - dealt.length));
    }
    return dealt.map((number) => DECK[number % DECK.length]);
  }

  /** @param {number} pass */
  #order(pass) {
    if (!this.#passes[pass]) {
      const entropy = this.#proof.entropy.join(",");
      const numbers = [...Array(this.size).keys()];
      const digests = numbers.map((number) => toHex(hmac(this.#seed, `${pass}:${number}:${entropy}`)));
      this.#passes[pass] = numbers.sort((one, other) => (digests[one] < digests[other] ? -1 : 1));
    }
    return this.#passes[pass];
  }
}
