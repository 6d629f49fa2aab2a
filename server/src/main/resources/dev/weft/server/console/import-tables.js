// The start of a file under what its columns will become, and the rows that an import left out.
import { byId, element, fill } from './dom.js';
import { number, shorten } from './format.js';

const TYPES = 'string integer float boolean date localdatetime datetime localtime time duration point'.split(' ');
const CHOICES = [...TYPES, 'string[]', 'integer[]', 'float[]', 'ignore'];
const MOST_COLUMNS = 200;

/** Without `preview`, while the file is being read or a question is open, the types are not yet known. */
export function previewTable({ titles, rows }, form, preview) {
  const shown = titles.slice(0, MOST_COLUMNS);
  const heading = (title, index) => {
    const { property, use = '…' } = preview?.columns[index] ?? {};
    const select = element(
      'select',
      { id: `import-type-${index}`, ariaLabel: `Type of ${title}`, disabled: !title || title.includes(':') },
      new Option('automatic', ''),
      CHOICES.map((type) => new Option(type)),
    );
    select.value = form.types.get(title) ?? '';
    select.onchange = () => form.setType(title, select.value);
    return [element('b', {}, shorten(property || title, 60)), element('span.use', {}, use), select];
  };
  const focused = document.activeElement.id;
  fill(
    byId('import-preview'),
    table(
      'The first rows',
      shown.map(heading),
      rows.map((cells) => shown.map((_, index) => cells[index] ?? '')),
    ),
    titles.length > shown.length && element('p.quiet', {}, `and ${number(titles.length - shown.length)} more columns`),
    preview &&
      element('details', {}, element('summary', {}, 'Cypher'), element('pre', { tabIndex: 0 }, preview.script)),
  );
  byId(focused)?.focus();
}

export function skippedTable(rows, total) {
  fill(
    byId('import-preview'),
    total > 0 &&
      table(
        'Skipped rows',
        ['Line', 'Why it was skipped'],
        rows.map((it) => [number(it.line), it.reason]),
      ),
    total > rows.length && element('p.quiet', {}, `and ${number(total - rows.length)} more`),
  );
}

function table(name, headings, rows) {
  const head = element(
    'thead',
    {},
    element(
      'tr',
      {},
      headings.map((heading) => element('th', {}, heading)),
    ),
  );
  const row = (cells) =>
    element(
      'tr',
      {},
      cells.map((cell) => element('td', {}, cell)),
    );
  const grid = element('table.rows', {}, head, element('tbody', {}, rows.map(row)));
  return element('div.scroller', { tabIndex: 0, role: 'region', ariaLabel: name }, grid);
}
