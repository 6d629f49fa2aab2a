// Each name keeps one colour for as long as the page is open. All of them show on a light and on a dark ground.
import { element } from './dom.js';

const PALETTE = ['#4c9be8', '#f2a541', '#3fb59b', '#e8738a', '#9b87e6', '#9cbf4b', '#d98a5f', '#58c2d9', '#d481cf'];
const NAMELESS = '#98a2ab';

/** A function from a name to its colour. */
export function newPalette() {
  const given = new Map();
  return (name) => {
    if (name !== undefined && !given.has(name)) {
      given.set(name, PALETTE[given.size % PALETTE.length]);
    }
    return given.get(name) ?? NAMELESS;
  };
}

export const labelColour = newPalette();

export function dot(colour) {
  const made = element('span.dot');
  made.style.background = colour;
  return made;
}
