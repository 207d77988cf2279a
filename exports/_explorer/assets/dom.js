// The only way that text reaches the page: as text nodes and attribute values, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces what `parent` holds. Lists are flattened, and anything falsy is left out. */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
}

/** Like `fill`, but the keyboard stays on the control with the same `data-key`. */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(parent, children);
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function linkButton(text, onclick) {
  return element("button", { class: "link", onclick }, text);
}

export const muted = (text, tag = "span") => element(tag, { class: "muted" }, text);

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  fill(node, children);
  return node;
}
