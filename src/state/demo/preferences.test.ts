import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { caseSchema } from '../../contract/case';
import { libraryOf, record } from '../../testing/library';
import { preferences } from './preferences';

test.each(['edi', 'complementary', 'curve'])(
  'a pin and settings of 0.4.1 follow a user’s %s',
  async (model) => {
    const { library } = await libraryOf(record(model));
    const { databases, localStorage } = JSON.parse(
      readFileSync('e2e/fixtures/release-0.4.1/browser.json', 'utf8'),
    );
    for (const [schema, stored] of [
      [caseSchema, databases[1].records[0].case],
      [preferences, JSON.parse(localStorage['evlux-settings'])],
    ]) {
      const isUsers = ({ settings, ...rest }) =>
        library.stored(schema.parse({ ...rest, settings: { ...settings, model } }).settings.model) !==
        undefined;
      expect([isUsers(stored), isUsers(schema.parse(stored))], 'as 0.4.1 and this release write it').toEqual([
        true,
        false,
      ]);
    }
  },
);
