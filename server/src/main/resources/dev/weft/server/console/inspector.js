// The panel beside a table or a graph, which shows one value, node or relationship in full.
import { dot, labelColour } from './colours.js';
import { button, element, fill } from './dom.js';
import { number } from './format.js';

export class Inspector {
  root = element('section.inspector', { hidden: true, ariaLabel: 'Inspector', ariaLive: 'polite', tabIndex: 0 });

  /** `extra` goes above the properties. */
  showEntity({ id, labels, type, properties, moreProperties }, extra) {
    const names = labels?.map((label) => element('span.chip', {}, dot(labelColour(label)), label));
    const entries = properties.flatMap(({ key, value }) => [element('dt', {}, key), element('dd', {}, whole(value))]);
    this.#show(
      labels ? 'Node' : 'Relationship',
      element('div.chips', {}, names ?? element('span.chip', {}, type)),
      extra,
      element('dl', {}, entries, element('dt', {}, 'element id'), element('dd.quiet', {}, id)),
      moreProperties > 0 && element('p.notice.warning', {}, `Properties not shown: ${number(moreProperties)}.`),
    );
  }

  showValue(column, value) {
    this.#show(column, element('p.code', {}, whole(value)));
  }

  close() {
    this.root.hidden = true;
  }

  #show(title, ...content) {
    const close = Object.assign(
      button('.close', () => this.close(), '×'),
      { ariaLabel: 'Close the inspector' },
    );
    fill(this.root, element('h2', {}, title, close), ...content).hidden = false;
  }
}

function whole({ kind, text, cut }) {
  const remark = cut && element('span.cut', {}, `… cut after ${number(text.length)} characters`);
  return [element(`span.${kind}`, {}, text), remark];
}
