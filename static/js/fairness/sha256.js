/** SHA-256 and its HMAC. Browsers do not offer their own, crypto.subtle, on a plain-http address. */

const BLOCK_BYTES = 64;

/** @type {number[]} */
const PRIMES = [];
for (let candidate = 2; PRIMES.length < 64; candidate++) {
  if (PRIMES.every((prime) => candidate % prime)) PRIMES.push(candidate);
}

/** @param {number} root */
const firstFractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => firstFractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => firstFractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @type {(state: number[], message: DataView, start: number) => number[]} */
function compress(state, message, start) {
  const words = new Int32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let step = 0; step < 64; step++) {
    if (step < 16) words[step] = message.getInt32(start + 4 * step);
    else {
      const far = words[step - 15];
      const near = words[step - 2];
      const farMix = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
      const nearMix = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
      words[step] = words[step - 16] + farMix + words[step - 7] + nearMix;
    }
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_CONSTANTS[step] + words[step];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
}

/** @type {(bytes: number[]) => number[]} */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);
  let state = INITIAL_STATE;
  for (let start = 0; start < padded.length; start += BLOCK_BYTES) state = compress(state, message, start);
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/** @type {(key: number[], text: string) => number[]} For a key of at most 64 bytes. */
export function hmac(key, text) {
  const padded = (/** @type {number} */ mask) => Array.from({ length: BLOCK_BYTES }, (_, at) => (key[at] ?? 0) ^ mask);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...new TextEncoder().encode(text)])]);
}

/** @type {(bytes: Iterable<number>) => string} */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {(hex: string) => number[]} */
export const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
