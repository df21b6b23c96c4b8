// Brings a page up to date in place, so that what stays keeps its scroll, its focus and its motion.

/** Make an element's children like those of another, which is used up. */
export function morph(present, wanted) {
  const spare = new Map();
  for (const node of present.childNodes) {
    const name = nameOf(node);
    if (spare.has(name)) spare.get(name).push(node);
    else spare.set(name, [node]);
  }
  const children = [...wanted.childNodes].map((node) => {
    const kept = spare.get(nameOf(node))?.shift();
    return kept ? update(kept, node) : node;
  });
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  arrange(present, children);
}

/** Nodes of one name stand for each other, in their order. */
function nameOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.id || node.dataset.key || node.getAttribute("aria-label") || node.classList[0];
  return `${node.nodeName} ${key}`;
}

function update(node, wanted) {
  if (node instanceof Element) {
    for (const name of node.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (node.getAttribute(name) !== value && name !== "open") node.setAttribute(name, value);
    }
    morph(node, wanted);
  } else if (node.nodeValue !== wanted.nodeValue) {
    node.nodeValue = wanted.nodeValue;
  }
  return node;
}

/** Put children in order. An element that is moved loses its scroll, so text gives way to it. */
function arrange(parent, children) {
  let next = parent.firstChild;
  for (const node of children) {
    while (next && !(next instanceof Element) && node instanceof Element && node.parentNode === parent) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}
