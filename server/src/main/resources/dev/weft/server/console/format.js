// Amounts and names, for people to read.

export const number = (value) => value.toLocaleString('en-US');

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const shorten = (text, length) => (text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text);

export const oneLine = (text) => shorten(text, 300).replace(/\s+/g, ' ');

export function bytes(value) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, value)) / 10));
  const scaled = value / 1024 ** power;
  return `${scaled.toFixed(power > 0 && scaled < 10 ? 1 : 0)} ${['B', 'KB', 'MB', 'GB', 'TB'][power]}`;
}

export function duration(milliseconds) {
  if (milliseconds < 1000) {
    return `${milliseconds.toFixed(milliseconds < 1 ? 2 : milliseconds < 10 ? 1 : 0)} ms`;
  }
  const seconds = Math.floor(milliseconds / 1000);
  return seconds < 60 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
