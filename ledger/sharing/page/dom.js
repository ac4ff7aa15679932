// All text goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} attributes A string is its class.
 * @param {Child[]} children
 */
export function html(tag, attributes, ...children) {
  const node = document.createElement(tag);
  const given = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(given)) {
    if (value || name !== "class") node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS(blankFigure().namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {Child[]} children */
export function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export function blankFigure() {
  const template = /** @type {HTMLTemplateElement} */ (byId("figure"));
  return /** @type {Element} */ (template.content.firstElementChild);
}
