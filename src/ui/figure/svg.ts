/** Drawing in SVG, in points. */
export const FONT = 'Helvetica, Arial, sans-serif';
/** In print. Nothing is smaller. */
export const TEXT_SIZE = 7;
export const LINE = 8.5;

/** The width of a text at TEXT_SIZE. */
export type Measure = (text: string, isBold: boolean) => number;

export interface Box {
  x: number;
  y: number;
  width: number;
}

/** XML has no place for control characters or halves of a surrogate pair. */
export function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content = '',
): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return '';
    return ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escaped(value)}"`;
  });
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}\n`;
}

/** A word that is wider than a line is broken, so that nothing is cut off or squeezed. */
export function wrapped(text: string, width: number, measure: (text: string) => number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    if (lines.length > 0 && measure(`${lines.at(-1)} ${word}`) <= width)
      lines[lines.length - 1] += ` ${word}`;
    else {
      lines.push('');
      for (const letter of word) {
        if (lines.at(-1) && measure(lines.at(-1) + letter) > width) lines.push('');
        lines[lines.length - 1] += letter;
      }
    }
  }
  return lines;
}

export interface TextStyle {
  anchor?: 'middle' | 'end';
  isBold?: boolean;
  fill?: string;
}

/** `y` is the top of the line. */
export function textAt(text: string, x: number, y: number, { anchor, isBold, fill }: TextStyle = {}): string {
  return element(
    'text',
    { x, y: y + TEXT_SIZE - 0.5, 'text-anchor': anchor, 'font-weight': isBold ? 'bold' : undefined, fill },
    escaped(text),
  );
}
