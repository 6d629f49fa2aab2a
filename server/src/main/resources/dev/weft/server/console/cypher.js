// What the page knows of Cypher: how to colour it, and how to write a name.

const KEYWORDS = `all alter and any as asc ascending by call case constraint constraints contains create csv delete desc
  descending detach distinct drop else end ends exists explain fieldterminator finish for foreach from fulltext headers
  if in index indexes is limit load match merge none not of offset on optional options or order profile remove require
  return rows set show skip starts terminate then transaction transactions union unique unwind use user users using
  vector when where with xor yield`.split(/\s+/);

const NAME = '(?:[\\w\\u00c0-\\uffff]+|`[^`]*`)';

CodeMirror.defineSimpleMode('cypher', {
  start: [
    { regex: /\/\/.*/, token: 'comment' },
    { regex: /\/\*/, token: 'comment', next: 'comment' },
    { regex: /'(?:[^\\']|\\.)*'?|"(?:[^\\"]|\\.)*"?/, token: 'string' },
    { regex: /(?:\d\w*(?:\.\d\w*)?|true|false|null)\b/i, token: 'number' },
    { regex: `\\$${NAME}`, token: 'number' },
    { regex: `:${NAME}(?:[|&]${NAME})*`, token: 'type' },
    { regex: new RegExp(`(?:${KEYWORDS.join('|')})\\b(?!:)`, 'i'), token: 'keyword' },
    { regex: /\w+(?:\.\w+){0,4}(?=\()/, token: 'builtin' },
    { regex: `\\.?${NAME}`, token: null },
  ],
  comment: [
    { regex: /.*?\*\//, token: 'comment', next: 'start' },
    { regex: /.*/, token: 'comment' },
  ],
});

/** A label or a type, as a statement must spell it. */
export function quoteName(name) {
  return /^[A-Za-z_]\w*$/.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}

export const someNodes = (label) => `MATCH (n:${quoteName(label)}) RETURN n LIMIT 25`;

export const someRelationships = (type) => `MATCH path = ()-[:${quoteName(type)}]->() RETURN path LIMIT 25`;
