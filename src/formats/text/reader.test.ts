import { describe, expect, test } from 'vitest';
import { npy, text } from '../../testing/array-files';
import { drop, readRows } from '../../testing/drops';
import { EPOCH_US, randomRows } from '../../testing/synthetic';

const rows = randomRows(300);
const mapped = (format, separator = ' ') =>
  text(
    rows.map((row) => format(...row)),
    separator,
  );
const seconds = (t) => (t / 1e6).toFixed(6);
const inSeconds = (separator, point = '.') =>
  mapped((t, ...rest) => [seconds(t).replace('.', point), ...rest], separator);

describe('events as people save them', () => {
  test.each(
    Object.entries({
      tabs: text(rows, '\t'),
      semicolons: text(rows, ';'),
      'commas and spaces': text(rows, ', '),
      'aligned columns': mapped((...row) => row.map((value) => String(value).padStart(9))),
      seconds: inSeconds(' '),
      'decimal commas and semicolons': inSeconds(';', ','),
      'decimal commas and spaces': inSeconds(' ', ','),
      'quoted decimal commas': mapped((t, ...rest) => [`"${seconds(t).replace('.', ',')}"`, ...rest], ','),
      "NumPy's savetxt": mapped((t, x, y, p) =>
        [t / 1e6, x, y, 2 * p - 1].map((value) => value.toExponential(18)),
      ),
      'a BOM and CRLF': `\ufefft,x,y,p\n${text(rows, ',')}`.replaceAll('\n', '\r\n'),
      'bare carriage returns': text(rows).replaceAll('\n', '\r'),
      'no last line break': text(rows).trimEnd(),
      'x y t p': mapped((t, x, y, p) => [x, y, t, p]),
      "Prophesee's CSV": `%geometry:64,48\n${mapped((t, x, y, p) => [x, y, p, t], ',')}`,
      'a size line': `64 48\n${inSeconds(' ')}`,
      'a title': `Recording 12, take 3 of 2026-01-05\n\nTime,X,Y,Polarity\n${text(rows, ',')}`,
      'a title with numbers in it': `DAVIS 346 x 260 recorded 12 May 2021\n${text(rows)}`,
      'a line of height and width': `48 64\n${text(rows)}`,
      'a line of rows and columns': `300 4\n${text(rows)}`,
      "R's row numbers": `"t" "x" "y" "p"\n${text(rows.map((row, i) => [`"${i + 1}"`, ...row]))}`,
      "ROS's split times": `ts.secs,ts.nsecs,x,y,polarity\n${mapped((t, ...rest) => [0, 1000 * t, ...rest], ',')}`,
      'a title and no header': `Lab export\n${text(rows, ',')}`,
      "v2e's comments": `#!events.txt\n# Format is time (float s), x, y, polarity (0=off, 1=on) as specified\n${inSeconds(' ')}`,
      'a commented header': `# y x p t\n${mapped((t, x, y, p) => [y, x, p, t])}`,
      'names in any order and case': `POLARITY;Y;TimeStamp;X\n${mapped((t, x, y, p) => [p, y, t, x], ';')}`,
      'a unit in the header': `t [ms] x y p\n${mapped((t, ...rest) => [t / 1000, ...rest])}`,
      "pandas' index and booleans": `,t,x,y,p\n${text(
        rows.map(([t, x, y, p], i) => [i, t, x, y, p ? 'True' : 'False']),
        ',',
      )}`,
      'an extra column': `t,x,camera,y,p\n${mapped((t, x, y, p) => [t, x, 'left', y, p], ',')}`,
      'empty rows and trailing separators': `t,x,y,p,,\n${text(rows, ',').replaceAll('\n', ',,\n,,,,,\n\n')}`,
      'polarities of 0 and 255': mapped((t, x, y, p) => [t, x, y, 255 * p]),
      'polarities of 1 and 2': mapped((t, x, y, p) => [t, x, y, p + 1]),
      'polarities that are counts': mapped((t, x, y, p) => [t, x, y, (2 * p - 1) * (1 + (x % 3))]),
    }),
  )('%s', async (_, content) => {
    expect(await readRows(content, 'events.csv')).toEqual(rows);
  });

  test('a file of many blocks loses no row at their joins', async () => {
    const many = randomRows(80_000, { start: EPOCH_US });
    expect(await readRows(`t x y p\r\n${text(many).replaceAll('\n', '\r\n')}`)).toEqual(many);
  });

  test('seconds are rounded to the microsecond', async () => {
    expect(await readRows('0.001723999 5 6 1\n0.002 7 8 0\n')).toEqual([
      [1724, 5, 6, 1],
      [2000, 7, 8, 0],
    ]);
  });

  test.each([
    ['seconds', (t) => `${Math.floor(t / 1e6)}.${String(t % 1e6).padStart(6, '0')}`],
    ['nanoseconds', (t) => `${t}000`],
  ])('Unix time in %s', async (_, format) => {
    const late = randomRows(100, { start: EPOCH_US });
    expect(await readRows(text(late.map(([t, ...rest]) => [format(t), ...rest])))).toEqual(late);
  });

  test.each([',', '.', '\u00a0'])('thousands marked by "%s" are not decimals', async (mark) => {
    const wide = randomRows(300, { width: 1280, height: 720, start: 998_000 });
    const grouped = wide.map((row) => row.map((value) => value.toLocaleString('en').replaceAll(',', mark)));
    expect(await readRows(`t;x;y;p\n${text(grouped, ';')}`)).toEqual(wide);
  });

  test('seconds with three decimals are not thousands', async () => {
    const times = (await readRows('t,x,y,p\n1,5,6,1\n1.001,7,8,0\n1.002,7,8,0\n2,1,1,1\n')).map(([t]) => t);
    expect(times).toEqual([1e6, 1_001_000, 1_002_000, 2e6]);
  });

  test.each(['NaN', '', '#N/A'])('a first row with the time "%s" does not pass for a title', async (time) => {
    await expect(readRows(`t,x,y,p\n${time},3,4,1\n${text(rows, ',')}`)).rejects.toThrow('line 2');
  });

  test('a cut within the last time drops that row', async () => {
    const opened = await drop({ 'e.csv': mapped((t, x, y, p) => [x, y, p, t], ',').slice(0, -3) });
    expect([await opened.rows(), opened.notes()]).toEqual([
      rows.slice(0, -1),
      expect.stringContaining('cut short'),
    ]);
  });

  test('a bad row is named by its line', async () => {
    await expect(readRows(`${text(rows)}12 oops 3 1\n${text(rows)}`)).rejects.toThrow(
      'line 301, "12 oops 3 1"',
    );
  });
});

describe('ambiguity', () => {
  test('two columns that could each be the time raise a question, and the answer is used', async () => {
    const diagonal = Array.from({ length: 30 }, (_, i) => [i, 7, 2 * i, i % 2]);
    await expect(drop({ 'e.txt': text(diagonal) })).rejects.toThrow(
      /column order of e\.txt is ambiguous.*t x y p, or x y t p/,
    );
    const answered = await drop({ 'e.txt': text(diagonal) }, { columns: 'x y t p' });
    expect((await answered.rows())[3]).toEqual([6, 3, 7, 1]);
  });

  test.each([
    ['milliseconds', 1e-3],
    ['nanoseconds', 1e3],
  ])('unlabelled %s raise a question', async (_, factor) => {
    const scaled = randomRows(50_000, { gap: 5 }).map(([t, ...rest]) => [(t * factor).toFixed(3), ...rest]);
    await expect(readRows(text(scaled))).rejects.toThrow('time unit');
  });

  test('a time unit that fits no camera raises a question', async () => {
    const files = { 'e.npy': npy(randomRows(2000, { gap: 400_000 })) };
    await expect(drop(files)).rejects.toThrow('time unit of e.npy is not evident');
    expect((await drop(files, { timeUnit: 'ns' })).decision('timeUnit')).toMatchObject({
      value: 'ns',
      isCorrected: true,
    });
  });
});
