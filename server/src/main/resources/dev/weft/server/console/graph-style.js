// How nodes and relationships look.
import { labelColour } from './colours.js';
import { oneLine, shorten } from './format.js';

const CAPTION_LENGTH = 24;
const NAMING_KEYS = ['name', 'title', 'label', 'id'];

/** The property that best names a node. */
export function captionOf({ id, labels, properties }) {
  const named = NAMING_KEYS.map((name) => properties.find(({ key }) => key.toLowerCase() === name)).find(Boolean);
  const property = named ?? properties.find(({ value }) => value.kind === 'text') ?? properties[0];
  return shorten(oneLine(property?.value.text ?? labels[0] ?? id), CAPTION_LENGTH);
}

export const nodeData = (node) => ({ caption: captionOf(node), colour: labelColour(node.labels[0]) });

/** A canvas knows no style sheet, so the colours are read from its container. */
export function graphStyle(container) {
  const { color, backgroundColor, borderColor, outlineColor, caretColor, fontFamily } = getComputedStyle(container);
  const text = {
    'font-family': fontFamily,
    'text-outline-color': backgroundColor,
    'text-outline-width': 2,
    'min-zoomed-font-size': 7,
    'overlay-opacity': 0,
  };
  const node = {
    ...text,
    label: 'data(caption)',
    color,
    width: 24,
    height: 24,
    'background-color': 'data(colour)',
    'font-size': 14,
    'text-valign': 'bottom',
    'text-margin-y': 4,
  };
  const edge = {
    ...text,
    label: 'data(caption)',
    color: caretColor,
    width: 1.25,
    'curve-style': 'bezier',
    'line-color': borderColor,
    'target-arrow-color': borderColor,
    'target-arrow-shape': 'triangle',
    'arrow-scale': 0.85,
    'font-size': 8,
    'text-rotation': 'autorotate',
  };
  const hub = { label: (it) => `${it.data('caption')}\n${it.data('rest')}`, 'text-wrap': 'wrap', 'z-index': 1 };
  return [
    { selector: 'node', style: node },
    { selector: 'node[?rest]', style: { ...hub, 'font-weight': 'bold' } },
    { selector: 'node:selected', style: { 'outline-width': 2.5, 'outline-offset': 3, 'outline-color': outlineColor } },
    { selector: 'edge', style: edge },
    {
      selector: 'edge:selected',
      style: { width: 2.5, 'line-color': outlineColor, 'target-arrow-color': outlineColor },
    },
  ];
}
