/** The shapes of what the server sends, as docs/protocol.md describes them. */

/**
 * @typedef {object} Rules The options that this page reads; there are more.
 * @property {number} decks
 * @property {boolean} dealer_hits_soft_17
 * @property {string} blackjack_pays
 * @property {boolean} double
 * @property {number} max_hands
 * @property {boolean} surrender
 * @property {boolean} insurance
 * @property {boolean} charlie
 * @property {boolean} dealer_charlie_busts
 * @property {boolean} one_eyed_jack
 * @property {string} one_eyed_jack_pays
 * @property {number} seats
 * @property {number} min_bet
 * @property {number} max_bet
 * @property {number} starting_stack
 * @property {number} bet_seconds
 * @property {number} turn_seconds
 * @property {number} seats_per_player
 * @property {boolean} hints
 * @property {number} penetration
 * @property {boolean} hole_card
 * @property {string} double_on
 * @property {boolean} side_bets
 */

/** @typedef {{type: "hello", player: string, rules: Rules, practice: boolean, reactions: string[]}} Hello */
/** @typedef {"win" | "push" | "loss"} Outcome */
/** @typedef {{net: number, wins: number, pushes: number, losses: number}} Tally */
/** @typedef {{player: string, name: string}} Person */
/** @typedef {Record<string, {amount: number, combination: string | null, net: number | null}>} SideBets By kind. */
/** @typedef {{running_count: number, true_count: number, unseen: number}} Count */
/**
 * @typedef {object} Explanation
 * @property {string} best
 * @property {Record<string, number>} values
 * @property {Record<string, number>} chances
 * @property {string} why
 * @property {string} chart_note
 */
/** @typedef {Explanation & {type: "review", seat: number, action: string, defence: string | null}} Review */

/**
 * @typedef {object} Hand
 * @property {(string | null)[]} cards
 * @property {number} total
 * @property {boolean} soft
 * @property {string} [rank]
 * @property {number} [stake]
 * @property {boolean} [doubled]
 * @property {Outcome} [outcome]
 * @property {number} [net]
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {number} sitting
 * @property {string} player
 * @property {string} name
 * @property {string} face
 * @property {number} stack
 * @property {number} bet
 * @property {number} last_bet
 * @property {number | null} last_round
 * @property {number | null} last_net
 * @property {number} insurance
 * @property {boolean} away
 * @property {boolean} [sitting_out]
 * @property {boolean} [removed]
 * @property {"bet" | "insurance" | "decision" | "autoplay" | null} timed_out
 * @property {boolean} connected
 * @property {boolean} bot
 * @property {boolean} leaving
 * @property {boolean} autoplay
 * @property {boolean} can_top_up
 * @property {Person | null} reserved_for
 * @property {number | null} prompt
 * @property {number | null} answered
 * @property {string | null} answer
 * @property {number} [host_answered]
 * @property {number | null} hand
 * @property {number | null} deadline
 * @property {string[]} actions
 * @property {Hand[]} hands
 * @property {SideBets} [side]
 * @property {boolean} [even_money]
 * @property {boolean} [sealed] This and `out` are given only at a tournament's table.
 * @property {boolean} [out]
 */

/**
 * @typedef {Person & {seat: number, sitting: number, bet: number, net: number, insurance_net: number, even_money?: boolean, hands: Hand[], side?: SideBets}
 * } SeatResult
 */
/** @typedef {{round: number, turns: string, dealer: Hand & Tally, seats: SeatResult[]}} Result */
/** @typedef {Person & Tally & {face: string, bot: boolean, seated: boolean, buy_ins: number}} Standing */
/** @typedef {Person & {face: string, queued: boolean}} Guest */
/** @typedef {Person & {face: string, kind: string, value: number}} Award */
/** @typedef {{seat: number, name: string}} AtSeat */

/**
 * @typedef {(AtSeat & {type: "sat" | "sealed" | "away" | "back" | "called_clock" | "seat_changed"})
 *   | (AtSeat & {type: "left", player: string, reason: string})
 *   | (AtSeat & {type: "bet" | "topped_up" | "adjusted", amount: number, side?: SideBets})
 *   | {type: "deal", round: number, bets: (AtSeat & {amount: number})[]}
 *   | (AtSeat & Hand & {type: "card", hand: number})
 *   | (Hand & {type: "dealer_card", card: string | null, reason: string | null})
 *   | (AtSeat & {type: "decision", hand: number, action: string, by: string, even_money?: boolean})
 *   | (AtSeat & {type: "split", hand: number, hands: Hand[]})
 *   | {type: "peek", blackjack: boolean}
 *   | (Hand & {type: "reveal"})
 *   | {type: "voided", round: number, reason: string}
 *   | {type: "host_changed", player: string | null}
 *   | {type: "seats_moved", player: string, to: string}
 *   | (AtSeat & {type: "renamed", previous: string})
 *   | {type: "rules_changed", changes: Record<string, string | number | boolean>}
 *   | {type: "end_called", rounds_left: number | null}
 *   | {type: "playing_again", code: string}
 *   | {type: "settled" | "shoe_retired" | "started" | "paused" | "resumed" | "closed"}
 * } TableEvent
 */

/**
 * @typedef {object} Frame
 * @property {"table"} type
 * @property {number} version
 * @property {number} round
 * @property {string} phase
 * @property {"in_order" | "together"} turns
 * @property {"gathering" | "first_bets" | null} opening
 * @property {number | null} rounds_left
 * @property {number} now
 * @property {number | null} deadline
 * @property {string} commitment
 * @property {number} cards_left
 * @property {string} name
 * @property {string | null} host
 * @property {string | null} owner
 * @property {boolean} listed
 * @property {boolean} locked
 * @property {boolean} closed
 * @property {string | null} paused_by
 * @property {boolean} bots_rest
 * @property {number | null} resumes_at
 * @property {string[]} watchers
 * @property {Guest[]} guests
 * @property {Award[]} awards
 * @property {string | null} next_table
 * @property {boolean} playing_again
 * @property {string | null} adjourned_to
 * @property {{code: string, rounds: number, played: number} | null} tournament
 * @property {number[]} order
 * @property {string[]} screens
 * @property {string[]} muted
 * @property {Person[]} barred
 * @property {Hand} dealer
 * @property {Seat[]} seats
 * @property {{dealer: Tally, players: Standing[]}} standings
 * @property {Result | null} result
 * @property {{round: number, reason: string} | null} voided
 * @property {number[]} removed_sittings
 * @property {string} owner_name
 * @property {TableEvent[]} events
 */

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {boolean} [resent] Set by the page if the connection was down at some time before the reply came.
 * @property {number} [version]
 * @property {string} [option]
 * @property {string} [error]
 * @property {string} [message]
 * @property {number} [now]
 * @property {number} [seat]
 * @property {boolean} [waiting]
 */

/** @typedef {{type: "chat", key: string, player: string, name: string | null, text: string}} ChatMessage */
/** @typedef {{type: "notice", key: string, at: number, text: string}} Notice */
/** @typedef {{type: "reaction", player: string, name: string | null, emoji: string}} Reaction */
/** @typedef {ChatMessage | Notice | Reaction | {type: "chat_history", lines: (ChatMessage | Notice)[]}} ChatUpdate */
/** @typedef {{type: "sealed_bet", version: number, seat: number, amount: number}} SealedBet */
/** @typedef {Partial<Omit<Frame, "type">> & {type: "changes", version: number, seat_changes?: Partial<Seat>[]}} Changes */
/** @typedef {Hello | Frame | Changes | ChatUpdate | SealedBet | Review | (Reply & {type: "reply", id: number})} Message */

export {};
