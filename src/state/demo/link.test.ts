import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../contract/settings';
import { DEFAULT_VIEW } from '../../contract/view-settings';
import { SIMULATED } from '../samples';
import { readLink, writeLink } from './link';
import { preferences } from './preferences';

const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const linkedViews = fc
  .record({
    sample: fc.constantFrom(...SIMULATED),
    stops: fc.option(between(-10, 5), { nil: undefined }),
    settings: fc.record({
      frame: fc.nat(500),
      brightness: between(0, 1),
      fromReference: fc.constant(false),
      useEvents: fc.boolean(),
      recipe: fc.record(
        {
          views: fc.constantFrom(1, 4, 8),
          temporal: fc.boolean(),
          stopAfter: fc.nat(6),
          branch: fc.constant('darkening'),
        },
        { requiredKeys: [], noNullPrototype: true },
      ),
    }),
    view: fc.record({
      zoom: between(1, 200),
      x: between(0, 1),
      output: fc.constantFrom('wipe', 'signed'),
      exposure: between(-4, 10),
    }),
  })
  .map(({ sample, stops, settings, view }) => ({
    sample,
    degradation: stops === undefined ? undefined : { ...sample.degradation, stops },
    settings: { ...DEFAULT_SETTINGS, ...settings },
    view: { ...DEFAULT_VIEW, ...view, region: { left: 0, top: 3, width: 9, height: 8 } },
  }));

test('a link gives back its view exactly, and any link cut short is refused', () => {
  fc.assert(
    fc.property(linkedViews, fc.nat(), (linked, cut) => {
      const text = new URL(`https://example.org/#${writeLink(linked)}`).hash.slice(1);
      expect(readLink(text)).toEqual(linked);
      expect(() => readLink(text.slice(0, cut % text.length))).toThrow(/./);
    }),
  );
});

test.each([
  'B=2',
  'B=',
  'B=0.4&recipe=views:3',
  'B=0.4&view=zoon:2',
  'B=0.4&degrade=stops:-99',
  'B=0.4&frame=x',
])('%s is refused', (part) => {
  expect(() => readLink(`sample=dark&model=evlux&${part}&v=1`)).toThrow(/./);
});

// As users hold them. Never edit these: add a version and a migration instead.
test('a link and stored settings of format 1 open', () => {
  expect(
    readLink(
      'sample=bright&model=refm&frame=4&B=0.3&recipe=stopAfter:2&events=use:false,windowLength:2&degrade=stops:3,bayer:false&view=zoom:4,output:wipe&v=1',
    ),
  ).toMatchObject({
    sample: { id: 'bright' },
    settings: {
      model: 'refm',
      frame: 4,
      brightness: 0.3,
      useEvents: false,
      recipe: { stopAfter: 2 },
      events: { windowLength: 2 },
    },
    degradation: { stops: 3, sensor: { bayer: false } },
    view: { zoom: 4, output: 'wipe' },
  });
  const stored = JSON.parse(
    '{"formatVersion":1,"settings":{"model":"evlcd","frame":0,"brightness":0.3,"fromReference":false,"useEvents":true,"recipe":{"views":1},"events":{"windowLength":1,"windowOffsetMs":5,"threshold":0}},"look":{"zoom":1,"x":0.5,"y":0.5,"output":"signed","wipe":0.5,"against":"reference","errorGain":4,"clipping":true,"exposure":0,"events":"bin","bin":3,"shown":0,"overlay":false},"degradeControls":{"stops":-7,"noise":1,"motion":3,"sensor":{"pos_thres":0.25,"neg_thres":0.25,"sigma_thres":0.025,"shot_noise_rate_hz":2,"leak_rate_hz":0.1,"dvs_emulator_seed":1,"bayer":true}}}',
  );
  const opened = preferences.parse(stored);
  expect(opened).toMatchObject(stored);
  expect(opened.settings.events.contrast).toBe(0);
  expect(opened.degradeControls).toMatchObject({ photonNoise: 1, shutter: 1, keepsEvents: true });
});
