// A plan as a tree: each operator above those that feed it, with a bar for its share of the time.
import { element } from './dom.js';
import { duration, number } from './format.js';

export function planView(operators) {
  const measured = operators[0].rows !== undefined;
  const total = operators.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const figures = ['Estimated rows', ...(measured ? ['Rows', 'Time'] : [])];
  const titles = [element('th', {}, 'Operator'), ...figures.map((title) => element('th.numeric', {}, title))];

  const row = ({ name, details, depth, estimatedRows, rows, milliseconds }, index) => {
    const operator = element(
      'div.operator',
      {},
      guides(operators, index),
      element('span.unseen', {}, `Level ${depth + 1}: `),
      element('p', {}, element('b', {}, name), ' ', element('span.code.quiet', {}, details)),
    );
    const share = element('meter', { value: measured && total > 0 ? milliseconds / total : 0, ariaHidden: true });
    return element(
      'tr',
      {},
      element('td', {}, operator),
      element('td.numeric.quiet', {}, number(estimatedRows)),
      measured && [element('td.numeric', {}, number(rows)), element('td.numeric', {}, duration(milliseconds), share)],
    );
  };
  const head = element('thead', {}, element('tr', {}, titles));
  const table = element('table.rows.plan', {}, head, element('tbody', {}, operators.map(row)));
  return element('div.view.scroller', { tabIndex: 0, role: 'region', ariaLabel: 'Plan' }, table);
}

/** The lines to the left of an operator. One goes on below it if another input of that level follows. */
function guides(operators, index) {
  const { depth } = operators[index];
  const continuing = new Set();
  for (let later = index + 1, least = depth; later < operators.length; later++) {
    if (operators[later].depth <= least) {
      least = operators[later].depth;
      continuing.add(least);
    }
  }
  return Array.from({ length: depth }, (_, level) =>
    element(`span.guide${level + 1 === depth ? '.branch' : ''}${continuing.has(level + 1) ? '.through' : ''}`),
  );
}
