// Runs the editor's statements in turn, each in its own transaction, up to the first that fails.
import { post, query } from './api.js';
import { announce, byId, element, fill } from './dom.js';
import { duration, number, oneLine, shorten } from './format.js';
import { ResultView, summarise } from './result.js';

/** Of a long script, so that it cannot fill the page's memory. */
const OUTCOMES_KEPT = 50;

export class Runner {
  #editor;
  #history;
  #onWrite;
  #pane = byId('result');
  #button = byId('run');
  #used = false;
  #view;

  /** While a script runs: `{job, cancelled, status}`. */
  #current;

  constructor(editor, history, onWrite) {
    this.#editor = editor;
    this.#history = history;
    this.#onWrite = onWrite;
    this.#button.onclick = () => (this.#current ? this.#cancel() : this.run());
  }

  showIfUnused(content) {
    if (!this.#used) fill(this.#pane, content);
  }

  async run() {
    const script = this.#editor.text;
    if (this.#current || !script.trim()) return;
    this.#used = true;
    this.#history.add(script);
    this.#editor.clearMark();
    this.#current = { status: 'Running' };
    Object.assign(this.#button, { textContent: 'Cancel', className: '' });
    const clock = this.#showClock();
    const outcomes = await this.#runAll(script);
    clearInterval(clock);
    this.#current = undefined;
    Object.assign(this.#button, { textContent: 'Run', className: 'primary' });
    this.#show(outcomes);
  }

  #cancel() {
    Object.assign(this.#current, { cancelled: true, status: 'Cancelling' });
    this.#current.job?.cancel();
  }

  async #runAll(script) {
    const outcomes = [];
    let wrote = false;
    let place = { text: script };
    try {
      const pieces = await post('split', { script });
      if (pieces.length === 0) throw new Error('There is no statement to run, only comments.');
      for (const [index, piece] of pieces.entries()) {
        place = { ...piece, index, total: pieces.length };
        if (this.#current.cancelled) throw new Error('The script was cancelled before this statement.');
        if (pieces.length > 1) this.#current.status = `Running statement ${ordinal(place)}`;
        this.#current.job = query(piece.text);
        const result = await this.#current.job.result;
        wrote ||= result.wrote;
        outcomes.push({ place, result });
        outcomes.splice(0, outcomes.length - OUTCOMES_KEPT);
      }
    } catch (failure) {
      outcomes.push({ place, failure });
      if (failure.offset !== undefined && this.#editor.text === script) {
        // The server counts what comes before a statement in code points.
        this.#editor.pointAt([...script].slice(0, place.start).join('').length + failure.offset);
      }
    }
    if (wrote) this.#onWrite();
    return outcomes;
  }

  /** The last result stays for a moment, so that a quick statement makes no flicker. */
  #showClock() {
    const began = performance.now();
    return setInterval(() => {
      const text = `${this.#current.status}… ${duration(performance.now() - began)}`;
      this.#view?.close();
      fill(this.#pane, element('p.waiting', {}, text));
    }, 200);
  }

  #show(outcomes) {
    const last = outcomes.at(-1);
    const option = ({ place, failure }) =>
      new Option(`${failure ? '✗' : '✓'} ${ordinal(place)}: ${shorten(oneLine(place.text), 120)}`);
    const chooser = element('select.code', { ariaLabel: 'Statement of the script' }, outcomes.map(option));
    const bar = element('div.statements', { hidden: !(last.place.total > 1) }, chooser);
    fill(this.#pane, bar);
    chooser.selectedIndex = outcomes.length - 1;
    chooser.onchange = () => {
      this.#view?.close();
      this.#view = new ResultView(this.#pane, outcomes[chooser.selectedIndex]);
    };
    chooser.onchange();
    announce(last.failure ? last.failure.message.split('\n')[0] : summarise(last.result).join(', '));
  }
}

const ordinal = ({ index = 0, total = 1 }) => `${number(index + 1)} of ${number(total)}`;
