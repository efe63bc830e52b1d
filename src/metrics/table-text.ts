/** A table as CSV, Markdown or LaTeX. A name stays text in each. */
import Papa from 'papaparse';
import { type Cell, spansOf, type Table } from './tables';

/** The mark tells spreadsheets that it is UTF-8. A number keeps its sign, and other text that one would run gets a quote. */
export function csvOf(rows: object[] | string[][]): string {
  const escapeFormulae = /^(?![+-]?\d+(\.\d+)?$)[=+\-@\t\r]/;
  return `\uFEFF${Papa.unparse<unknown>(rows, { escapeFormulae })}`;
}

function headingOf({ over, label }: Table['columns'][number]): string {
  return over ? `${over}: ${label}` : label;
}

function csv({ columns, rows }: Table): string {
  const head = columns.flatMap((column) =>
    (column.best ? ['', ' from', ' to', ' is best'] : ['']).map((part) => headingOf(column) + part),
  );
  const cellsOf = ({ text, interval = ['', ''], isBest }: Cell, column: number): string[] =>
    columns[column].best ? [text, ...interval, isBest ? 'yes' : ''] : [text];
  return csvOf([head, ...rows.map((row) => row.flatMap(cellsOf))]);
}

function asMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&~$!#@]|:(?=\S)/g, '\\$&');
}

function markdown({ caption, columns, rows }: Table): string {
  const arrows = { highest: ' ↑', lowest: ' ↓' };
  const cell = ({ text, interval, isBest }: Cell): string =>
    (isBest ? `**${text}**` : asMarkdown(text)) + (interval ? ` (${interval.join(' to ')})` : '');
  const lines = [
    columns.map((column) => asMarkdown(headingOf(column)) + (column.best ? arrows[column.best] : '')),
    columns.map((_, index) => (index === 0 ? '---' : '---:')),
    ...rows.map((row) => row.map(cell)),
  ];
  return `${lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('')}\n${asMarkdown(caption)}\n`;
}

const LATEX: Record<string, string | undefined> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '"': '\\texttt{"}',
  '’': "'",
  // After a line break these two would be read as its options.
  '[': '{[}',
  '*': '{*}',
};

/** pdfLaTeX stops at a letter that its fonts lack, so all but the common Latin ones are spelled as code points. */
function asLatex(text: string): string {
  return text
    .normalize()
    .replace(/\s+/g, ' ')
    .replace(/[\\~^<>|"[*#$%&_{}]|[^ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]/gu, (letter) => {
      const code = letter.codePointAt(0) ?? 0;
      const isPrintable = code > 32 && code < 127;
      return LATEX[letter] ?? (isPrintable ? `\\${letter}` : `{[}U+${code.toString(16).toUpperCase()}]`);
    });
}

function latex(table: Table): string {
  const { caption, columns, rows } = table;
  const arrows = { highest: ' $\\uparrow$', lowest: ' $\\downarrow$' };
  const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
  const number = (text: string): string => text.replace(/^[+-]/, '$$$&$$');
  const cell = ({ text, isBest }: Cell, column: number): string =>
    columns[column].best ? (isBest ? `\\textbf{${text}}` : number(text)) : asLatex(text);
  const range = ({ interval }: Cell): string =>
    interval ? `{\\scriptsize[${interval.map(number).join(', ')}]}` : '';
  let end = 0;
  const spans = spansOf(table).map(({ over, count }) => ({
    over,
    count,
    first: end + 1,
    last: (end += count),
  }));
  return [
    '% Needs \\usepackage{booktabs,graphicx}.',
    '\\begin{table*}',
    '\\centering\\small',
    `\\caption{${asLatex(caption)}}`,
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `\\begin{tabular}{l${'c'.repeat(columns.length - 1)}}`,
    '\\toprule',
    line(spans.map(({ over, count }) => `\\multicolumn{${count}}{c}{${asLatex(over)}}`)),
    spans.flatMap(({ over, first, last }) => (over ? `\\cmidrule(lr){${first}-${last}}` : [])).join(' '),
    line(columns.map(({ label, best }) => asLatex(label) + (best ? arrows[best] : ''))),
    '\\midrule',
    ...rows.flatMap((row) => [
      line(row.map(cell)),
      ...(row.some(({ interval }) => interval) ? [line(row.map(range))] : []),
    ]),
    '\\bottomrule',
    '\\end{tabular}}',
    '\\end{table*}',
    '',
  ].join('\n');
}

/** By the file's extension. */
export const TABLE_FORMATS = {
  csv: { label: 'CSV', write: csv },
  md: { label: 'Markdown', write: markdown },
  tex: { label: 'LaTeX', write: latex },
};
