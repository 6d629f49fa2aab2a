// What the user has said about a file. A field named like `--decimal` is that option of `weft import`.
import { byId, fill } from './dom.js';

const START_TITLE = /^(from|start|source|src)([\W_]|id$|$)/i;
const NO_KEY = 'none';
const MOST_CHOICES = 1000;

export class ImportForm {
  /** By title: the types that the user has chosen. */
  types = new Map();
  titles = [];

  #form = byId('import-form');
  #fields = this.#form.elements;
  #stem;
  #labels;
  #onChange;

  constructor(fileName, labels, onChange) {
    this.#stem = fileName.replace(/(?<=.)\..*/, '');
    this.#labels = labels;
    this.#onChange = onChange;
    this.#form.reset();
    this.#form.querySelector('details').open = false;
    for (const select of [this.#fields.startLabel, this.#fields.endLabel]) {
      fill(
        select,
        new Option('automatic', ''),
        labels.map((label) => new Option(label, label)),
      );
    }
    ['key', 'startColumn', 'endColumn', 'furtherKey'].forEach((name) => fill(this.#fields[name]));
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.onchange = ({ target }) => {
      if (target.name === 'role') this.#adoptRole();
      if (target.name.endsWith('Column')) this.#guessLabels();
      onChange();
    };
    this.#adoptRole();
  }

  /** Fills the lists of columns, and guesses from the header what the rows are. */
  offerColumns(titles) {
    if (JSON.stringify(titles) === JSON.stringify(this.titles)) return;
    const isFirst = this.titles.length === 0;
    this.titles = titles;
    this.types.clear();
    const { key, startColumn, endColumn, furtherKey, role } = this.#fields;
    const options = () =>
      titles.slice(0, MOST_CHOICES).flatMap((title, index) => (title ? new Option(title, index) : []));
    fill(key, new Option('automatic', ''), new Option('no key', NO_KEY), options());
    fill(furtherKey, new Option('their ends', NO_KEY), options());
    fill(startColumn, options());
    fill(endColumn, options()).selectedIndex = 1;
    const namesLabels = this.#guessLabels();
    if (isFirst && (namesLabels || START_TITLE.test(titles[0]) || titles.some((title) => /:START_ID/i.test(title)))) {
      role.value = 'relationships';
    }
    if (isFirst) this.#adoptRole();
  }

  /** Sets a field, as the answer to a question. */
  set(name, value) {
    this.#fields[name][value === true ? 'checked' : 'value'] = value;
    this.focus(name);
    this.#onChange();
  }

  setType(title, type) {
    if (type) {
      this.types.set(title, type);
    } else {
      this.types.delete(title);
    }
    this.#onChange();
  }

  focus(name) {
    this.#fields[name].closest('details')?.toggleAttribute('open', true);
    this.#fields[name].focus();
  }

  request() {
    const { name, startLabel, endLabel, merge, skip } = this.#fields;
    const given = [...this.#fields].filter(
      (it) => it.name.startsWith('--') && (it.type === 'checkbox' ? it.checked : it.value),
    );
    const names = this.#ofNodes ? name.value.split(':') : [name.value];
    return {
      ofNodes: this.#ofNodes,
      names: names.map((each) => each.trim()).filter(Boolean),
      ends: !this.#ofNodes && startLabel.value && endLabel.value ? [startLabel.value, endLabel.value] : [],
      key: this.#key(),
      types: Object.fromEntries(this.types),
      options: given.map((field) => (field.type === 'checkbox' ? field.name : `${field.name}=${field.value}`)),
      merge: merge.checked,
      skip: skip.checked,
    };
  }

  get #ofNodes() {
    return this.#fields.role.value === 'nodes';
  }

  /** A header in Neo4j's format says itself what its columns are for. */
  get #isHeaded() {
    return this.titles.some((title) => /:(ID|LABEL|START_ID|END_ID|TYPE)\b/i.test(title));
  }

  #key() {
    const { key, startColumn, endColumn, furtherKey } = this.#fields;
    const chosen = (this.#ofNodes ? [key] : [startColumn, endColumn, furtherKey]).map(({ value }) => value);
    if (this.#isHeaded || chosen.includes('')) return undefined;
    return chosen.filter((index) => index !== NO_KEY).map((index) => this.titles[index].replace(/:\w+(\[])?$/, ''));
  }

  /** Returns whether the columns of both ends are named for labels, as `person` and `company_id` are. */
  #guessLabels() {
    const { startColumn, startLabel, endColumn, endLabel } = this.#fields;
    const guess = (column, select) => {
      const word = this.titles[column.value]?.toLowerCase().replace(/[\W_]?id$/, '');
      const found = this.#labels.find((label) => [word, `${word}s`].includes(label.toLowerCase()));
      select.value = found ?? select.value;
      return found;
    };
    return [guess(startColumn, startLabel), guess(endColumn, endLabel)].every(Boolean);
  }

  #adoptRole() {
    const words = this.#stem.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
    const label = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
    const namesItself = this.titles.some((title) => /:(LABEL|TYPE)$/i.test(title));
    this.#fields.name.value = namesItself ? '' : this.#ofNodes ? label : words.join('_').toUpperCase();
    byId('import-name').textContent = this.#ofNodes ? 'Label' : 'Type';
    byId('import-skip').textContent = this.#ofNodes ? 'Skip rows whose key is taken' : 'Skip rows that lack an end';
    for (const field of this.#form.querySelectorAll('[data-role]')) {
      field.hidden = this.#isHeaded || field.dataset.role !== this.#fields.role.value;
    }
  }
}
