/** The pauses that tell one word, or one run of taps, from the next. */

// Taps that are closer together than this are one run.
export const TAP_RUN_MS = 1_100;
// A key that comes sooner than this after part of a word belongs to the same text.
export const TYPING_PAUSE_MS = 1_200;
// A move waits this long for a second letter, which would show that its key began a word. It is the gap between
// the letters of someone who types 24 words a minute.
export const NEXT_LETTER_MS = 500;
// A new question in an exercise takes no answer for this long, so that a double tap does not answer two.
export const ARMING_MS = 350;
// A page says that it is waiting once an answer has taken this long.
export const SLOW_ANSWER_MS = 500;
