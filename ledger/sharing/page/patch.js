// The one way to draw. A view describes the page with `h`, and `patch` makes the page agree.
// An element stays for as long as its key does, and with it the focus, the caret, the scroll and a press.
// All text goes in as text, never as markup.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: Child[]}} Shape */
/** @typedef {Shape | string | false | null | undefined | Children} Child */
/** @typedef {{length: number, [index: number]: Child}} Children */

const SVG = "http://www.w3.org/2000/svg";
/** What each node was last given. @type {WeakMap<Node, {key: string, props: Props}>} */
const given = new WeakMap();

/**
 * A child is known by its `key`, or else by its place, which one that is left out still holds.
 * `value` and `checked` are what a control holds, `style` is an object, `on…` are handlers, and `made` is called
 * with a new element once it is whole and on the page. The rest are attributes.
 * @param {string} tag
 * @param {string | Props} props A string is its class.
 * @param {Child[]} children
 * @returns {Shape}
 */
export const h = (tag, props, ...children) => ({ tag, props: typeof props === "string" ? { class: props || null } : props, children });

/**
 * @param {Child} child
 * @param {string} list The place of the list that it is in.
 * @param {number} index
 * @returns {[string, Shape | string][]}
 */
function keyed(child, list = "", index = 0) {
  if (!child) return [];
  if (typeof child === "string") return [[`${list}/${index}`, child]];
  if ("tag" in child) return [[`${list}/${child.tag} ${"key" in child.props ? `"${child.props.key}` : index}`, child]];
  return Array.from(child).flatMap((each, n) => keyed(each, `${list}/${index}`, n));
}

/**
 * @param {Element} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [given.get(node)?.key, node]));
  const wanted = keyed(children).map(([key, shape]) => {
    const node = old.get(key) ?? nodeFor(shape, parent);
    old.delete(key);
    return { key, shape, node };
  });
  const staying = new Set(wanted.map(({ node }) => node));
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const { key, shape, node } of wanted) {
    // A node that is moved loses the focus, so the others move around it.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const before = given.get(node)?.props;
    given.set(node, { key, props: typeof shape === "string" ? {} : shape.props });
    if (typeof shape !== "string") update(/** @type {HTMLElement} */ (node), shape, before);
    else if (node.nodeValue !== shape) node.nodeValue = shape;
  }
}

/**
 * @param {Shape | string} shape
 * @param {Element} parent
 * @returns {ChildNode}
 */
function nodeFor(shape, parent) {
  if (typeof shape === "string") return document.createTextNode(shape);
  return document.createElementNS(shape.tag === "svg" ? SVG : parent.namespaceURI, shape.tag);
}

/**
 * @param {HTMLElement & Props} node
 * @param {Shape} shape
 * @param {Props | undefined} before
 */
function update(node, { props, children }, before) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before?.[name] || ["key", "made", "value", "checked"].includes(name)) continue;
    // A handler that returned false would cancel its event.
    if (name.startsWith("on")) node[name] = value ? (/** @type {Event} */ event) => void value(event) : null;
    else if (name === "style") Object.keys({ ...before?.style, ...value }).forEach((each) => node.style.setProperty(each, value?.[each] ?? ""));
    else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  patch(node, children);
  for (const name of ["value", "checked"]) if (name in props && node[name] !== props[name]) node[name] = props[name];
  if (!before) props.made?.(node);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
