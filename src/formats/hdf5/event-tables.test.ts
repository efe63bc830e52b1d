import { expect, test } from 'vitest';
import { findEventTables } from './event-tables';

const vectors = (prefix) => ['p', 't', 'x', 'y'].map((name) => ({ path: prefix + name, shape: [300] }));
const paths = (prefix) => ['t', 'x', 'y', 'p'].map((name) => prefix + name);
const tablesIn = (datasets) =>
  findEventTables({ datasets }).map((table) => [table.path, table.datasets.map(({ path }) => path)]);

test('two recordings in one group are both offered', () => {
  expect(tablesIn([...vectors('/events/left_'), ...vectors('/events/right_')])).toEqual([
    ['/events (left_t, …)', paths('/events/left_')],
    ['/events (right_t, …)', paths('/events/right_')],
  ]);
});

test('a recording that is not called events is offered after one that is', () => {
  expect(tablesIn([...vectors('/prophesee/'), { path: '/davis/events', shape: [100, 4] }])).toEqual([
    ['/davis/events', ['/davis/events']],
    ['/prophesee', paths('/prophesee/')],
  ]);
});
