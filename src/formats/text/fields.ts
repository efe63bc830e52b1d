const WORDS: Record<string, number | undefined> = { true: 1, false: 0, on: 1, off: 0 };
const GROUPED = /^\s*[1-9]\d{0,2}([.,'\s]\d{3})+\s*$/;

export function fieldsOf(line: string, separator: string): string[] {
  // Quotes protect only one thing in a table of numbers: a comma within one.
  const plain = line.includes('"')
    ? line.replace(/"([^"]*)"/g, (_, text: string) => text.replaceAll(',', '.'))
    : line;
  if (separator === ' ') return plain.trim().split(/\s+/);
  const fields = plain.split(separator);
  while (fields.at(-1)?.trim() === '') fields.pop();
  return fields;
}

/** NaN for anything else than a number. In a column of whole numbers, 1.234 and 1,234 are 1234. */
export function numberOf(field: string, isWhole = false): number {
  if (isWhole && field.length > 4 && GROUPED.test(field)) return Number(field.replace(/\D/g, ''));
  const value = Number(field);
  if (value === 0 && field.trim() === '') return NaN;
  if (!Number.isNaN(value)) return value;
  return WORDS[field.trim().toLowerCase()] ?? Number(field.replace(',', '.').replace('−', '-'));
}

export function isNumeric(field: string): boolean {
  return Number.isFinite(numberOf(field, true));
}

/** Whether a column's marks separate thousands: 1.234 beside 640 or 1.234.567, but not beside 1.5. */
export function isWholeColumn(fields: string[]): boolean {
  const marked = fields.filter((field) => GROUPED.test(field));
  const plain = fields.filter((field) => /^\s*-?\d{1,3}\s*$/.test(field));
  if (marked.length + plain.length < fields.length) return false;
  const asDecimals = marked.map((field) => numberOf(field));
  const largest = Math.max(...asDecimals);
  return Number.isNaN(largest) || plain.some((field) => Number(field) > Math.ceil(largest));
}
