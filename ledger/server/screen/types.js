// The shapes of what the server sends. See screens.py and forms.py.

/** @typedef {import("../../sharing/page/card.js").Card} Card */
/**
 * @typedef {object} Owed
 * @property {string} id
 * @property {number} action
 * @property {string} what
 * @property {string | null} dice
 * @property {boolean} theirs The player may roll it.
 * @property {boolean} now It is a save that is made now, and not settled in the past.
 * @property {number | null} offered What the player rolled, while that waits for the GM.
 */
/**
 * @typedef {object} Character
 * @property {string} id
 * @property {Card} card
 * @property {string} body
 * @property {number | null} time_left
 * @property {[string, string][]} injuries
 * @property {Owed[]} owed
 */
/**
 * @typedef {object} Screen
 * @property {"gm" | "player" | "table"} role
 * @property {string} me
 * @property {boolean} started
 * @property {string} title
 * @property {string} game
 * @property {string} now
 * @property {number} events
 * @property {string} campaign
 * @property {string} receipt
 * @property {number} engine
 * @property {number | null} session
 * @property {string | null} commitment
 * @property {string[]} words
 * @property {boolean} takes_words
 * @property {Character[]} characters
 * @property {{action: number, text: string} | null} [undo]
 * @property {{action: number, note: string}[]} [disputes]
 */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [alias] Its name in an amendment.
 * @property {string} [help]
 * @property {string} [shape]
 * @property {boolean} [several]
 * @property {boolean} [required]
 * @property {boolean} [injury]
 * @property {string[]} [choices]
 * @property {[string, string][]} [options] Values and their words, of which one must be picked.
 * @property {string} [value]
 * @property {string} [type]
 */
/**
 * @typedef {object} Forms
 * @property {Record<string, {help: string, inputs: Field[]}>} verbs
 * @property {Record<string, any>} rules
 * @property {Record<string, string[]>} words
 * @property {Record<string, Record<string, string>>} regions
 */
/** @typedef {Record<string, any>} Json */
/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(screen: Screen) => void | Promise<void>} update It keeps whatever is being typed.
 */

export {};
