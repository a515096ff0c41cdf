export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Makes a sentence of an error. One that starts with a file's name keeps its letter case. */
export function errorText(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const text = /^[a-z]+ /.test(message) ? capitalize(message) : message;
  return /[.?]$/.test(text) ? text : `${text}.`;
}

/** Names the first few, and counts the rest. */
export function listOf(names: string[]): string {
  const shown = names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}
