// Rows as a table, a page at a time. The server has already written each value as text.
import { button, element, fill } from './dom.js';
import { number, shorten } from './format.js';
import { Inspector } from './inspector.js';

const CELLS_A_PAGE = 2000;
const ROWS_A_PAGE = 100;
const CELL_LENGTH = 160;

export function tableView({ columns, rows, graph }) {
  const inspector = new Inspector();
  const entities = new Map([...graph.nodes, ...graph.relationships].map((entity) => [entity.id, entity]));
  const pageSize = Math.min(ROWS_A_PAGE, Math.ceil(CELLS_A_PAGE / columns.length));
  const numeric = columns.map((_, column) => isNumeric(rows, column));
  const cellOf = (tag, column, ...content) => element(numeric[column] ? `${tag}.numeric` : tag, {}, ...content);

  const cell = (value, column) => {
    const entity = entities.get(value.id);
    const inspect = () => (entity ? inspector.showEntity(entity) : inspector.showValue(columns[column], value));
    const text = shorten(value.text, CELL_LENGTH) + (value.cut && value.text.length <= CELL_LENGTH ? '…' : '');
    const opens = entity || text !== value.text;
    return cellOf('td', column, opens ? button('.cell', inspect, text) : element(`span.${value.kind}`, {}, text));
  };
  const body = element('tbody');
  const head = element(
    'thead',
    {},
    element(
      'tr',
      {},
      columns.map((name, at) => cellOf('th', at, name)),
    ),
  );
  const scroller = element(
    'div.scroller',
    { tabIndex: 0, role: 'region', ariaLabel: 'Rows' },
    element('table.rows', {}, head, body),
    rows.length === 0 && element('p.waiting', {}, 'No rows.'),
  );

  let first = 0;
  const range = element('span', { role: 'status' });
  const previous = button('', () => turnTo(first - pageSize), 'Previous');
  const next = button('', () => turnTo(first + pageSize), 'Next');
  const turnTo = (row) => {
    first = row;
    const page = rows.slice(first, first + pageSize);
    fill(
      body,
      page.map((values) => element('tr', {}, values.map(cell))),
    );
    range.textContent = `Rows ${number(first + 1)} to ${number(first + page.length)} of ${number(rows.length)}`;
    previous.disabled = first === 0;
    next.disabled = first + pageSize >= rows.length;
    scroller.scrollTop = 0;
  };
  turnTo(0);
  const pager = rows.length > pageSize && element('div.pager', {}, range, previous, next);
  return element('div.view', {}, element('div.content', {}, scroller, pager), inspector.root);
}

function isNumeric(rows, column) {
  const kinds = new Set(rows.map((row) => row[column].kind));
  kinds.delete('null');
  return kinds.size === 1 && kinds.has('number');
}
