// The screens' own shapes. Those of requests and answers are in routes.d.ts.

/**
 * One box of a form. A verb's own come from its declaration.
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
 * What a form holds, by the names of its fields.
 * @typedef {any} Values
 */
/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(screen: import("./routes.js").Screen) => void | Promise<void>} update It keeps whatever is being typed.
 */

export {};
