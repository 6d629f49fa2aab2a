// The import's messages name the options of `weft import` that would settle them. Each becomes a button.

/** A pattern, and from its match the button's label, the form's field and its value. */
const SETTINGS = [
  [/--date-order dmy/g, () => ['Day first', '--date-order', 'dmy']],
  [/--date-order mdy/g, () => ['Month first', '--date-order', 'mdy']],
  [/--decimal point/g, () => ['The decimal mark is a point', '--decimal', 'point']],
  [/--decimal comma/g, () => ['The decimal mark is a comma', '--decimal', 'comma']],
  [/--years-from (\d+)/g, (year) => [`Years from ${year} to ${Number(year) + 99}`, '--years-from', year]],
  [/--header-line (\d+)/g, (line) => [`The header is line ${line}`, '--header-line', line]],
  [/--encoding ([\w-]+)/g, (name) => [`Read it as ${name}`, '--encoding', name]],
  [/ or (UTF-16BE)/g, (name) => [`Read it as ${name}`, '--encoding', name]],
  [/--null '([^'\\]+)'/g, (text) => [`${text} means no value`, '--null', text]],
  [/--ignore-extra-columns/g, () => ['Ignore extra columns', '--ignore-extra-columns', true]],
  [/--keep-case/g, () => ['Keep the capitals', '--keep-case', true]],
  [/Pass --merge/g, () => ['Update those nodes', 'merge', true]],
  [/--skip-(?:duplicate-nodes|bad-relationships)/g, () => ['Skip such rows', 'skip', true]],
];

/** Options that need more from the user than a click, and the field that takes it. */
const CHOICES = [
  [/another key with --key/, 'Choose another key', 'key'],
  [/Name a column that does/, 'Choose that column', 'furtherKey'],
  [/with --delimiter/, 'Name the delimiter', '--delimiter'],
  [/Say which, as in --relationships/, 'Choose the labels of the ends', 'startLabel'],
];

/** The message without its advice for the command line. */
export function withoutOptions(message) {
  return message.replace(/(?<=\.) (?:(?!\. ).)*--[a-z](?:(?!\. ).)*\.(?= |$)/gm, '');
}

/** Each answer is `{label, apply}`. */
export function answersTo(message, form) {
  const settings = SETTINGS.flatMap(([pattern, answer]) => [...message.matchAll(pattern)].map(([, it]) => answer(it)));
  const types = [...message.matchAll(/--type '?(.+?)'?=(\w+(?:\[])?)/g)].filter(([, title]) => form.titles.includes(title));
  const choices = CHOICES.filter(([pattern]) => pattern.test(message));
  return [
    ...settings.map(([label, field, value]) => ({ label, apply: () => form.set(field, value) })),
    ...types.map(([, title, type]) => ({
      label: type === 'ignore' ? `Leave ${title} out` : `Read ${title} as ${type}`,
      apply: () => form.setType(title, type),
    })),
    ...choices.map(([, label, field]) => ({ label, apply: () => form.focus(field) })),
  ];
}
