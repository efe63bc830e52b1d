import fc from 'fast-check';
import { marked } from 'marked';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { compileLatex, hasLatex } from '../testing/latex';
import { hardestFrames, worstFrames } from './sheet';
import { TABLE_FORMATS } from './table-text';
import { tableOf } from './tables';

/** Each frame is its scene, its mapping and a PSNR for each method. */
function sheetOf(labels, frames) {
  const methods = labels.map((label, index) => ({ name: `m${index}`, label, parameters: 1_234_567 }));
  const rows = frames.flatMap(([scene, mapping, ...psnrs], frame) =>
    psnrs.map((psnr, index) => ({
      method: `m${index}`,
      scene,
      group: scene,
      mapping: `${mapping}-normal`,
      frame,
      psnr,
      l1: 1 / psnr,
      passes: 4,
    })),
  );
  return { methods, metrics: ['psnr', 'l1'], rows };
}

const FRAMES = [
  ['a', 'low', 20, 22],
  ['a', 'low', 30, 24],
  ['b', 'low', 10, 11],
  ['b', 'high', 16, 21],
];
const texts = ({ rows }) => rows.map((row) => row.map(({ text, isBest }) => text + (isBest ? '*' : '')));

test('the tables hold the means by mapping and by group, and mark the best', () => {
  const sheet = sheetOf(['A', 'B'], FRAMES);
  expect(texts(tableOf(sheet, 'mappings'))).toEqual([
    ['A', '1.23', '4', '20.00*', '16.00', '18.00'],
    ['B', '1.23', '4', '19.00', '21.00*', '20.00*'],
  ]);
  expect(texts(tableOf(sheet, 'groups', ['psnr', 'l1']))).toEqual([
    ['a', '25.00*', '0.0417*', '23.00', '0.0436'],
    ['b', '13.00', '0.0813', '16.00*', '0.0693*'],
  ]);
  expect(texts(tableOf(sheet, 'differences'))).toEqual([['B', '-1.00', '+5.00', '+2.00']]);
});

test('the scorer’s mean of three appears only when all three mappings do', () => {
  const headings = (frames) =>
    tableOf(sheetOf(['A', 'B'], frames), 'mappings').columns.map(({ over }) => over);
  expect(headings(FRAMES)).not.toContain('All three (scorer)');
  expect(headings([...FRAMES, ['a', 'normal', 1, 2]])).toContain('All three (scorer)');
});

test('frames are ranked by a method’s score, by its loss to another, and by the best method’s', () => {
  const sheet = sheetOf(['A', 'B'], FRAMES);
  const listed = (ranked) => ranked.map(({ row, value }) => [row.frame, row.method, value]);
  expect(worstFrames(sheet, 'l1', 0).map(({ row }) => row.frame)).toEqual([2, 3, 0, 1]);
  expect(listed(worstFrames(sheet, 'psnr', 0, 1))).toEqual([
    [3, 'm0', -5],
    [0, 'm0', -2],
    [2, 'm0', -1],
  ]);
  expect(listed(hardestFrames(sheet, 'psnr'))).toEqual([
    [2, 'm1', 11],
    [3, 'm1', 21],
    [0, 'm1', 22],
    [1, 'm0', 30],
  ]);
});

const names = fc.string({
  unit: fc.constantFrom(...'ab \n|*_`<>&\\[](){}#$%^~=+-@"\',:/!é图'.split('')),
  minLength: 1,
});

test('any name stays text in CSV and Markdown', () => {
  fc.assert(
    fc.property(names, (name) => {
      const table = tableOf(sheetOf([`${name}x`, 'B'], FRAMES), 'mappings');
      const [, [written]] = Papa.parse(TABLE_FORMATS.csv.write(table), { delimiter: ',' }).data;
      expect(written).toBe(`${/^[=+\-@]/.test(name) ? "'" : ''}${name}x`);
      const [{ rows }] = marked.lexer(TABLE_FORMATS.md.write(table));
      expect(rows.map((row) => row.length)).toEqual([6, 6]);
      expect(rows[0][0].tokens.filter(({ type }) => type !== 'text' && type !== 'escape')).toEqual([]);
    }),
  );
});

test.skipIf(!hasLatex)('every table compiles under pdfLaTeX, whatever the names (skipped without it)', () => {
  const labels = ['[a]\\undefined{', '*é图 $&#%_^~', ...fc.sample(names, 30)];
  const frames = FRAMES.map(([scene, mapping, psnr]) => [
    `[${scene}]%`,
    mapping,
    ...labels.map((_, index) => psnr + index),
  ]);
  const tables = ['mappings', 'groups', 'differences'].map((kind) =>
    TABLE_FORMATS.tex.write(tableOf(sheetOf(labels, frames), kind)),
  );
  expect(compileLatex(tables.join('\n'))).toContain('Output written');
});

test('a caption says where the events came from, and what was degraded or mean matched', () => {
  const sheet = sheetOf(['Ours', 'Theirs'], FRAMES);
  expect(tableOf(sheet, 'groups').caption).not.toMatch(/matched|degraded|Events/);
  Object.assign(sheet.methods[0], { recipe: { match: 'curve' }, usesEvents: true });
  for (const row of sheet.rows) row.eventOrigin = 'simulated';
  for (const kind of ['mappings', 'groups', 'differences'])
    expect(tableOf({ ...sheet, degradation: {} }, kind).caption).toContain(
      'Mean matched: Ours. The inputs are degraded in software. Events: simulated.',
    );
});

test('a caption says which frames count, and claims no B for saved results', () => {
  const sheet = sheetOf(['Ours'], FRAMES);
  expect(tableOf(sheet, 'groups').caption).not.toMatch(/One frame|left out|reduced|Saved/);
  for (const row of sheet.rows) Object.assign(row, { file: 'a.png', isReduced: true });
  const { caption } = tableOf({ ...sheet, every: 10, skipped: ['b'] }, 'groups');
  expect(caption).toMatch(/One frame in 10.*left out.*reduced size\. Saved results/);
});
