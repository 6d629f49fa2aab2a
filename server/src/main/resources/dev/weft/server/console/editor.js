// The text box for Cypher. Tab leaves it, so that it never traps the keyboard.
import './cypher.js';
import { byId } from './dom.js';
import { keepable } from './history.js';

const DRAFT_DELAY = 300;

export class Editor {
  #view;
  #mark;
  #saving;

  constructor(history, onRun) {
    const recall = (step) => () => this.setText(history.step(step, this.text));
    this.#view = CodeMirror(byId('editor-text'), {
      value: sessionStorage.getItem('draft') ?? '',
      mode: 'cypher',
      theme: 'weft',
      placeholder: 'MATCH (n) RETURN n LIMIT 25',
      screenReaderLabel: 'Cypher. Control and Enter runs it.',
      lineNumbers: true,
      lineWrapping: true,
      matchBrackets: true,
      autofocus: true,
      dragDrop: false,
      extraKeys: {
        'Ctrl-Enter': onRun,
        'Cmd-Enter': onRun,
        'Alt-Up': recall(1),
        'Alt-Down': recall(-1),
        Tab: false,
        'Shift-Tab': false,
      },
    });
    this.#view.on('change', () => {
      this.clearMark();
      clearTimeout(this.#saving);
      this.#saving = setTimeout(async () => sessionStorage.setItem('draft', await keepable(this.text)), DRAFT_DELAY);
    });
  }

  get text() {
    return this.#view.getValue();
  }

  setText(text) {
    this.#view.setValue(text);
    this.#view.execCommand('goDocEnd');
    this.#view.focus();
  }

  /** Underlines the word at an offset, and puts the cursor there. */
  pointAt(offset) {
    const { length } = /^\w*/.exec(this.text.slice(offset))[0];
    const start = Math.min(offset, this.text.trimEnd().length - 1);
    const [from, to] = [start, start + Math.max(1, length)].map((index) => this.#view.posFromIndex(index));
    this.#mark = this.#view.markText(from, to, { className: 'mistake' });
    this.#view.setCursor(this.#view.posFromIndex(offset));
  }

  clearMark() {
    this.#mark?.clear();
  }
}
