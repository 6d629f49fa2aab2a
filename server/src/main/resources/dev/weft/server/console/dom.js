// Text reaches the page only through text nodes, so nothing that is stored can become markup.

export const byId = (id) => document.getElementById(id);

/** An element, as in `element('li.wide', {title}, 'text')`. Children that are false or missing are left out. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  return fill(made, ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
  return parent;
}

export function button(classes, onclick, ...children) {
  return element(`button${classes}`, { type: 'button', onclick }, ...children);
}

/** Tells a screen reader. */
export function announce(text) {
  byId('announcement').textContent = text;
}
