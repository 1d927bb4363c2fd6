// Changes only what differs in some HTML, so that open folds, focus and scrolling outlast a slider's move.

function patchHtml(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

function patchChildren(parent, wanted) {
  const [had, nodes] = [[...parent.childNodes], [...wanted.childNodes]];
  for (const extra of had.slice(nodes.length)) extra.remove();
  nodes.forEach((node, place) => (had[place] ? patchNode(had[place], node) : parent.append(node)));
}

function patchNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeName !== wanted.nodeName) return node.replaceWith(wanted);
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.nodeValue = wanted.nodeValue);
  for (const name of node.getAttributeNames()) if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, wanted);
}
