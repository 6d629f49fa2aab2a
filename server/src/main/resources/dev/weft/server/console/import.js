// The dialog that takes a file from its upload, through a preview, into the graph.
import { Job, post, upload } from './api.js';
import { someNodes, someRelationships } from './cypher.js';
import { button, byId, element, fill } from './dom.js';
import { bytes, count, duration } from './format.js';
import { ImportForm } from './import-form.js';
import { previewTable, skippedTable } from './import-tables.js';
import { answersTo, withoutOptions } from './import-questions.js';

const STAGES = { READING: 'Reading', LOADING: 'Importing', COMMITTING: 'Committing' };

export class ImportDialog {
  #dialog = byId('import');
  #schema;
  #run;
  #limit;
  #form;

  /** The server's name for the file. */
  #upload;

  /** Aborts the step that is under way. What an aborted step finds is not shown. */
  #step = new AbortController();

  /** The job that is writing, if any. */
  #writing;

  constructor(schema, run, limit) {
    this.#schema = schema;
    this.#run = run;
    this.#limit = limit;
    acceptFiles((file) => this.#open(file));
    byId('import-start').onclick = () => this.#import();
    byId('import-close').onclick = () => (this.#writing ? this.#writing.cancel() : this.#dialog.close());
    this.#dialog.oncancel = (event) => this.#writing && event.preventDefault();
    // The event comes late, and by then another file may have opened the dialog again.
    this.#dialog.onclose = () => this.#dialog.open || this.#discard();
    addEventListener('pagehide', () => {
      this.#discard();
      this.#dialog.close();
    });
  }

  #open(file) {
    if (this.#writing) return;
    this.#discard();
    byId('import-title').textContent = `Import ${file.name}`;
    byId('import-form').hidden = true;
    byId('import-start').hidden = false;
    fill(byId('import-preview'));
    this.#dialog.showModal();
    this.#attempt(async (signal) => {
      if (file.size > this.#limit) {
        throw new Error(`The console takes files of up to ${bytes(this.#limit)}. Compress it, or use weft import.`);
      }
      const status = `Sending ${bytes(file.size)}`;
      this.#upload = (await upload(file, (fraction) => showProgress(status, fraction), signal)).id;
      this.#form = new ImportForm(file.name, this.#schema.labels, () => this.#preview());
      byId('import-form').hidden = false;
      this.#preview();
    });
  }

  #preview() {
    this.#attempt(async (signal) => {
      const sample = await this.#start('sample', signal).result;
      signal.throwIfAborted();
      this.#form.offerColumns(sample.titles);
      previewTable(sample, this.#form);
      const preview = await this.#start('preview', signal).result;
      signal.throwIfAborted();
      previewTable(sample, this.#form, preview);
      fill(
        byId('import-messages'),
        preview.notes.map((note) => this.#message('div.notice', note)),
      );
      byId('import-start').disabled = false;
      return `${count(preview.rows, 'row')}. Nothing has been written yet.`;
    });
  }

  #import() {
    this.#attempt(async (signal) => {
      this.#setWriting(this.#start('import', signal));
      try {
        this.#showSummary(await this.#writing.result);
      } catch (failure) {
        byId('import-start').disabled = false;
        if (failure.code) failure.message += '\nNothing was imported.';
        throw failure;
      } finally {
        this.#setWriting(undefined);
        this.#schema.refresh();
      }
    });
  }

  #showSummary({ summary: { nodes, relationships, matched, skipped }, firstSkipped, milliseconds }) {
    const { ofNodes, names } = this.#form.request();
    const made = ofNodes ? count(nodes, 'node') : count(relationships, 'relationship');
    const look = () => {
      this.#dialog.close();
      this.#run((ofNodes ? someNodes : someRelationships)(names[0]));
    };
    byId('import-form').hidden = byId('import-start').hidden = true;
    fill(
      byId('import-messages'),
      element(
        'div.imported',
        {},
        element('h3', {}, `Imported ${made} in ${duration(milliseconds)}.`),
        matched > 0 && element('p', {}, `Merged ${count(matched, 'row')} into what was there.`),
        skipped > 0 && element('p', {}, `Skipped ${count(skipped, 'row')}.`),
        names.length > 0 && button('.primary', look, 'Show some'),
      ),
    );
    skippedTable(firstSkipped, skipped);
    (byId('import-messages').querySelector('button') ?? byId('import-close')).focus();
  }

  /** Runs a step in place of the last. What it returns is the status, and what it throws is shown with its answers. */
  async #attempt(step) {
    this.#step.abort();
    this.#step = new AbortController();
    const { signal } = this.#step;
    byId('import-start').disabled = true;
    fill(byId('import-messages'));
    showProgress('Working');
    let status;
    try {
      status = await step(signal);
    } catch ({ message }) {
      if (signal.aborted) return;
      fill(byId('import-messages'), this.#message('div.notice.warning', message)).scrollIntoView({ block: 'nearest' });
    }
    if (!signal.aborted) {
      byId('import-progress').hidden = true;
      byId('import-status').textContent = status ?? '';
    }
  }

  #start(path, signal) {
    const job = new Job(path, { upload: this.#upload, ...this.#form.request() }, ({ stage, rows, fraction }) => {
      if (!signal.aborted) showProgress(STAGES[stage] + (rows > 0 ? `: ${count(rows, 'row')}` : ''), fraction);
    });
    signal.onabort = () => job.cancel();
    return job;
  }

  #message(selector, text) {
    const answers = answersTo(text, this.#form).map(({ label, apply }) => button('', apply, label));
    return answers.length === 0
      ? element(selector, {}, text)
      : element(selector, {}, withoutOptions(text), element('div.answers', {}, answers));
  }

  #setWriting(job) {
    this.#writing = job;
    byId('import-body').inert = Boolean(job);
    byId('import-close').textContent = job ? 'Cancel' : 'Close';
    byId('import-close').focus();
  }

  #discard() {
    this.#step.abort();
    if (this.#upload) post('discard', { id: this.#upload }, { keepalive: true });
    this.#upload = undefined;
  }
}

function showProgress(status, fraction) {
  const bar = Object.assign(byId('import-progress'), { hidden: false, value: fraction ?? 0 });
  if (fraction === undefined) bar.removeAttribute('value');
  byId('import-status').textContent = `${status}…`;
}

/** From the file chooser, or dropped anywhere on the page. */
function acceptFiles(onFile) {
  const input = byId('file');
  byId('choose-file').onclick = () => input.click();
  input.onchange = () => {
    if (input.files.length > 0) onFile(input.files[0]);
    input.value = '';
  };
  const follow = (name, dropping) =>
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', dropping);
      if (name === 'drop') onFile(event.dataTransfer.files[0]);
    });
  follow('dragover', true);
  follow('dragleave', false);
  follow('drop', false);
}
