// One statement's outcome: its failure, or its views, notices and figures.
import { button, element, fill } from './dom.js';
import { count, duration, number } from './format.js';
import { GraphView } from './graph.js';
import { planView } from './plan.js';
import { tableView } from './table.js';

export class ResultView {
  #root = element('div.outcome');
  #graph;

  constructor(parent, { place, result, failure }) {
    parent.append(this.#root);
    if (failure) {
      fill(this.#root, failureView(failure, place));
    } else {
      this.#showResult(result);
    }
  }

  close() {
    this.#graph?.close();
    this.#root.remove();
  }

  #showResult(result) {
    const makers = {
      Graph: result.graph.nodes.length > 0 && (() => (this.#graph = new GraphView(result.graph)).root),
      Table: result.columns.length > 0 && !result.explained && (() => tableView(result)),
      Plan: result.plan && (() => planView(result.plan)),
    };
    const names = Object.keys(makers).filter((name) => makers[name]);
    const stage = element('div.stage');
    const made = new Map();
    const switches = names.map((name) => button('', () => choose(name), name));
    const choose = (name) => {
      if (!made.has(name)) made.set(name, stage.appendChild(makers[name]()));
      made.forEach((view, other) => (view.hidden = other !== name));
      switches.forEach((each, index) => (each.ariaPressed = names[index] === name));
    };
    fill(
      this.#root,
      element(
        'div.bar',
        {},
        names.length > 0 && element('div.switch', { role: 'group', ariaLabel: 'View' }, switches),
        element('p.figures', {}, summarise(result).join(' · ')),
      ),
      element('div.notices', {}, notices(result)),
      stage,
    );
    if (names.length === 0) {
      fill(stage, element('p.waiting', {}, changes(result.counters).join(' · ') || 'Done.'));
    } else {
      const hasScalars = result.rows[0]?.some(({ kind }) => kind === 'text' || kind === 'number');
      choose(result.plan ? 'Plan' : hasScalars ? 'Table' : names[0]);
    }
  }
}

/** Such as `['3 rows', 'nodes created: 3', '1.2 ms']`. */
export function summarise({ columns, rows, moreRows, explained, counters, milliseconds }) {
  return [
    explained ? 'Not run' : columns.length > 0 && `${moreRows ? 'First ' : ''}${count(rows.length, 'row')}`,
    ...changes(counters),
    duration(milliseconds),
  ].filter(Boolean);
}

const changes = (counters) => counters.map(({ name, value }) => `${name}: ${number(value)}`);

function notices({ rows, columns, moreRows, moreColumns, wrote, notifications }) {
  const rest = wrote ? 'All its changes were committed.' : 'Narrow it with WHERE, or page it with SKIP and LIMIT.';
  return [
    moreRows && notice('WARNING', `The statement has more rows than the ${number(rows.length)} shown. ${rest}`),
    moreColumns && notice('WARNING', `The statement has more columns than the ${number(columns.length)} shown.`),
    ...notifications.map(({ severity, description }) => notice(severity, description)),
  ];
}

const notice = (severity, text) => element(severity === 'WARNING' ? 'p.notice.warning' : 'p.notice', {}, text);

function failureView({ code, message }, { index }) {
  const [problem, ...rest] = message.split('\n');
  const name = code
    ?.split('.')
    .at(-1)
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return element(
    'div.failure',
    {},
    element('h2', {}, name === 'Terminated' ? 'Cancelled' : (name ?? 'No result')),
    element('p', {}, problem),
    rest.length > 0 && element('pre', { tabIndex: 0 }, rest.join('\n')),
    index > 0 && element('p', {}, `Statement ${number(index + 1)} stopped the script. Those before it are committed.`),
    code && element('p.quiet.code', {}, code),
  );
}
