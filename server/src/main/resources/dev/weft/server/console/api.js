// Requests to the server. The token of a login stays in this tab, and travels in a header, never in a cookie.

const OFFLINE = 'Weft does not answer. Is the server still running?';

// A browser keeps a page that was left, and its connections, in case the user comes back.
let leaving = new AbortController();
addEventListener('pagehide', () => {
  leaving.abort();
  leaving = new AbortController();
});

/** What the server refused or failed at. A statement's failure has a `code`, and may have an `offset`. */
export class Failure extends Error {
  constructor({ message, ...details }) {
    super(message);
    Object.assign(this, details);
  }
}

export function authorization() {
  return `Bearer ${sessionStorage.getItem('token') ?? ''}`;
}

export async function post(path, body = {}, options = {}) {
  return (await send(path, body, options)).json();
}

/** Work on the server that sends a line of JSON every moment, and stops when it is cancelled or the page closes. */
export class Job {
  #id = Promise.withResolvers();

  constructor(path, body = {}, onProgress = () => {}) {
    this.result = this.#follow(path, body, onProgress);
  }

  /** The result still tells the truth: work that had already finished succeeds. */
  async cancel() {
    await post('cancel', { id: await this.#id.promise });
  }

  async #follow(path, body, onProgress) {
    const response = await send(path, body, { signal: leaving.signal });
    for await (const { id, progress, result, failure } of lines(response)) {
      if (id) this.#id.resolve(id);
      if (progress) onProgress(progress);
      if (failure) throw new Failure(failure);
      if (result) return result;
    }
    throw new Failure({ message: 'The connection was lost, so it is not known whether the work was finished.' });
  }
}

export const query = (statement, parameters = {}) => new Job('query', { statement, parameters });

/** Through XMLHttpRequest, which tells how much has been sent. */
export function upload(file, onProgress, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', 'api/upload');
    request.setRequestHeader('Authorization', authorization());
    request.setRequestHeader('Weft-File-Name', encodeURIComponent(file.name.toWellFormed()));
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () =>
      request.status === 200
        ? resolve(JSON.parse(request.responseText))
        : reject(new Failure({ message: request.responseText || 'The file could not be sent.' }));
    signal.onabort = () => request.abort();
    request.send(file);
  });
}

async function send(path, body, options) {
  const response = await fetch(`api/${path}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Authorization: authorization() },
    body: JSON.stringify(body),
    ...options,
  }).catch(() => Promise.reject(new Failure({ message: OFFLINE })));
  if (!response.ok) {
    throw new Failure({ message: (await response.text()).trim(), status: response.status });
  }
  return response;
}

/** Ends early if the connection breaks. */
async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (
    let chunk;
    (chunk = await reader.read().then(
      (read) => read.value,
      () => undefined,
    )) !== undefined;
  ) {
    const parts = chunk.split('\n');
    parts[0] = pending + parts[0];
    pending = parts.pop();
    yield* parts.map((line) => JSON.parse(line));
  }
}
