// The scripts that a user has run, newest first, kept in this browser.
import { post } from './api.js';
import { button, byId, element, fill } from './dom.js';
import { oneLine } from './format.js';

const ENTRIES = 100;
const LONGEST = 10_000;

/** What the browser's storage may hold of a script: its text with stars for secrets, or nothing. */
export const keepable = async (script) => (script.length > LONGEST ? '' : post('blank', { script }).catch(() => ''));

export class History {
  #key;
  #onChoose;
  #place = -1;
  #draft = '';

  constructor(user, onChoose) {
    this.#key = `history:${user}`;
    this.#onChoose = onChoose;
    byId('clear-history').onclick = () => this.#store([]);
    this.#show();
  }

  async add(script) {
    this.#place = -1;
    const kept = await keepable(script);
    if (kept) this.#store([kept, ...this.#entries.filter((entry) => entry !== kept)].slice(0, ENTRIES));
  }

  /** The next older entry for 1, or newer for -1, that differs from `text`. Past the newest is what was being typed. */
  step(direction, text) {
    const entries = this.#entries;
    if (text !== entries[this.#place]) {
      this.#draft = text;
      this.#place = text === entries[0] && direction > 0 ? 0 : -1;
    }
    this.#place = Math.max(-1, Math.min(entries.length - 1, this.#place + direction));
    return entries[this.#place] ?? this.#draft;
  }

  /** Read each time, since other tabs add to it. */
  get #entries() {
    return JSON.parse(localStorage.getItem(this.#key) ?? '[]');
  }

  #store(entries) {
    localStorage.setItem(this.#key, JSON.stringify(entries));
    this.#show();
  }

  #show() {
    const item = (script) =>
      element(
        'li',
        {},
        button('.entry.code', () => this.#onChoose(script), oneLine(script)),
      );
    fill(byId('history'), this.#entries.map(item));
  }
}
