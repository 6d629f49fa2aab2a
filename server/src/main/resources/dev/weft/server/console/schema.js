// The labels and types with their counts, the indexes and the constraints.
import { Job } from './api.js';
import { dot, labelColour } from './colours.js';
import { someNodes, someRelationships } from './cypher.js';
import { button, byId, element, fill } from './dom.js';
import { number } from './format.js';

/** Other clients' writes may take this share of the time for counting, and no more. */
const COUNTING_SHARE = 0.02;
const LEAST_PAUSE = 2000;

export class Schema {
  /** The names of the labels, as last seen. */
  labels = [];

  #run;
  #onChange;
  #shown;
  #loading = false;
  #stale = false;
  #timer;
  #pause = LEAST_PAUSE;

  constructor(run, onChange) {
    this.#run = run;
    this.#onChange = onChange;
    this.refresh();
  }

  async refresh() {
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    while (this.#stale) {
      this.#stale = false;
      const began = performance.now();
      await new Job('schema').result.then(
        (schema) => this.#show(schema),
        (failure) => this.#showFailure(failure),
      );
      this.#pause = Math.max(LEAST_PAUSE, (performance.now() - began) / COUNTING_SHARE);
    }
    this.#loading = false;
  }

  refreshLazily() {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.refresh();
    }, this.#pause);
  }

  #showFailure({ message }) {
    this.#shown = undefined;
    fill(
      byId('schema'),
      element('p.problem', {}, message),
      button('.link', () => this.refresh(), 'Try again'),
    );
  }

  #show(schema) {
    // Drawing it again would take the keyboard's focus away.
    if (this.#shown === JSON.stringify(schema)) return;
    this.#shown = JSON.stringify(schema);
    const { nodes, relationships, labels, types, indexes, constraints } = schema;
    this.labels = labels.first.map(({ name }) => name);
    const entry = (statement, mark) => (it) =>
      button('.entry', () => this.#run(statement(it.name)), mark(it), element('span', {}, it.name), figure(it.count));
    const arrow = () => element('span.arrow', { ariaHidden: true }, '→');
    const wasOpen = [...byId('schema').querySelectorAll('details')].map(({ open }) => open);
    fill(
      byId('schema'),
      section(
        'Nodes',
        nodes,
        labels,
        entry(someNodes, ({ name }) => dot(labelColour(name))),
      ),
      section('Relationships', relationships, types, entry(someRelationships, arrow)),
      section('Indexes', indexes.total, indexes, rule),
      section('Constraints', constraints.total, constraints, rule),
    );
    wasOpen.forEach((open, index) => (byId('schema').children[index].open = open));
    this.#onChange(schema);
  }
}

const figure = (value) => element('span.figure', {}, number(value));

function section(title, amount, { first, total }, draw) {
  return element(
    'details',
    { open: true },
    element('summary', {}, title, figure(amount)),
    element(
      'ul.plain',
      {},
      first.map((item) => element('li', {}, draw(item))),
    ),
    total > first.length && element('p.quiet', {}, `and ${number(total - first.length)} more`),
  );
}

function rule({ name, type, owners, properties }) {
  return element(
    'div.entry',
    { title: name },
    element('span', {}, `${owners.join('|')} (${properties.join(', ')})`),
    element('span.figure', {}, type.toLowerCase().replaceAll('_', ' ')),
  );
}
