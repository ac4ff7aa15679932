// The body, with its marks. Its outline is the page's template, from body.svg.
import { byId, h } from "./patch.js";

/**
 * @param {import("./card.js").Card} card
 * @param {(region: string) => boolean} isCalled Whether a region is the one that has been picked.
 */
export function figure(card, isCalled = () => false) {
  const marks = new Map(card.marks);
  const words = (/** @type {string} */ region) => `${region.replaceAll("-", " ")}: ${marks.get(region)}`;
  /**
   * @param {Element} node
   * @returns {import("./patch.js").Shape}
   */
  function marked(node) {
    const props = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
    const region = props["data-region"];
    if (!region) return h(node.localName, props, node.children.length ? [...node.children].map(marked) : node.textContent);
    const classes = [props.class, marks.get(region), isCalled(region) && "called"].filter(Boolean).join(" ");
    return h("path", { ...props, class: classes || null }, marks.has(region) && h("title", "", words(region)));
  }
  const body = marked(/** @type {HTMLTemplateElement} */ (byId("figure")).content.children[0]);
  body.props["aria-label"] = `${card.name}. ${[...marks.keys()].map(words).join(", ") || "Unmarked"}`;
  return body;
}
