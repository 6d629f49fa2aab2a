// What is running and what memory holds, asked for every second while the page can be seen.
import { post, query } from './api.js';
import { dot, newPalette } from './colours.js';
import { button, byId, element, fill } from './dom.js';
import { bytes, count, duration, oneLine } from './format.js';

const INTERVAL = 1000;

/** A younger transaction has probably ended by the time that it is drawn. */
const LEAST_AGE = 500;

const useColour = newPalette();

/** By transaction id. An item is updated in place, so that its button keeps the focus. */
const items = new Map();

/** `onCommit` is called when anyone has changed the graph. */
export async function watchActivity(onCommit) {
  for (let commits; ; await new Promise((resolve) => setTimeout(resolve, INTERVAL))) {
    if (document.hidden) continue;
    try {
      const status = await post('status');
      byId('offline').textContent = '';
      showRunning(status.transactions.filter(({ milliseconds }) => milliseconds >= LEAST_AGE));
      showMemory(status.memory);
      if (commits !== undefined && commits !== status.commits) onCommit();
      commits = status.commits;
    } catch (failure) {
      // The login has ended. Nothing that it showed may stay.
      if (failure.status === 401) return location.reload();
      byId('offline').textContent = failure.message;
      commits = NaN;
    }
  }
}

function showRunning(transactions) {
  const ids = new Set(transactions.map(({ id }) => id));
  for (const [id, item] of items) {
    if (!ids.has(id)) {
      item.root.remove();
      items.delete(id);
    }
  }
  for (const transaction of transactions) {
    if (!items.has(transaction.id)) items.set(transaction.id, new RunningItem(transaction.id));
    items.get(transaction.id).update(transaction);
  }
  byId('idle').hidden = transactions.length > 0;
}

class RunningItem {
  #statement = element('p.code');
  #progress = element('progress', { ariaLabel: 'Share of the file that has been read' });
  #facts = element('span.quiet');
  #problem = element('p.problem', { role: 'alert' });
  #cancel;

  constructor(id) {
    const terminate = () =>
      query('TERMINATE TRANSACTION $id', { id }).result.catch(({ message }) => (this.#problem.textContent = message));
    this.#cancel = Object.assign(button('', terminate, 'Cancel'), { ariaLabel: `Cancel ${id}` });
    const foot = element('div', {}, this.#facts, this.#cancel);
    this.root = element('li', {}, this.#statement, this.#progress, foot, this.#problem);
    byId('running').append(this.root);
  }

  update({ statement = 'An open transaction, between statements', user, milliseconds, terminated, progress }) {
    this.#statement.textContent = oneLine(statement);
    this.#statement.title = statement;
    this.#progress.hidden = progress?.fraction === undefined;
    this.#progress.value = progress?.fraction ?? 0;
    const facts = [terminated && 'stopping', progress && count(progress.rows, 'row'), duration(milliseconds), user];
    this.#facts.textContent = facts.filter(Boolean).join(' · ');
    this.#cancel.disabled = terminated;
  }
}

function showMemory({ limit, byUse }) {
  const all = Object.entries(byUse).map(([name, size]) => ({ name, size, colour: useColour(name) }));
  const uses = all.filter(({ size }) => size > 0);
  byId('memory-total').textContent = `${bytes(uses.reduce((sum, { size }) => sum + size, 0))} of ${bytes(limit)}`;
  const segment = ({ size, colour }) => {
    const made = element('span');
    Object.assign(made.style, { flexGrow: size, background: colour });
    return made;
  };
  const line = ({ name, size, colour }) =>
    element('li.entry', {}, dot(colour), element('span', {}, name), element('span.figure', {}, bytes(size)));
  fill(byId('memory-bar'), uses.map(segment));
  fill(byId('memory-uses'), uses.map(line));
}
