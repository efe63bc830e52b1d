import { EngineClient } from '../state/engine-client';
import { Renderer } from '../state/renderer';
import { provide } from '../state/services';
import { resume } from '../state/startup';
import { useStore } from '../state/store';

export const RECORDING = {
  frames: 10,
  original: { isClip: true, hasEvents: false },
  positions: 10,
  isSequence: true,
  decisions: [],
};
const MODELS = {
  models: ['evlux', 'gain'].map((id) => ({ id, provenance: { weights: 'ours' }, shows: [] })),
  unsaved: [],
};

const USUAL = {
  open: (id) => ({ recording: { ...RECORDING, id } }),
  degrade: (id) => ({ ...RECORDING, id }),
  attach: () => ({ results: [], weights: [] }),
  addModels: () => ({ rest: [] }),
  render: ({ frame, brightness, isPreview }, { withOutput }) => ({
    changed: {},
    input: { frame },
    output: withOutput ? { brightness, isPreview } : undefined,
  }),
  measure: () => ({ mean: 0.5 }),
};

let unsubscribe;

/**
 * The page's real store, client and renderer, before a stand-in for the worker. `calls` lists what it was asked.
 * `hold(method)` keeps that method's next call from answering, until the test says how it ends.
 */
export async function startPage() {
  const [calls, lives, held] = [[], [], new Map()];
  const spawn = (options, notify, onLoss) => {
    const answer =
      (method) =>
      (...args) => {
        calls.push({ method, args, life: lives.indexOf(life) });
        if (life.loss) return new Promise(() => undefined);
        return (held.get(method)?.shift() ?? Promise.resolve()).then(
          (given) => given ?? USUAL[method]?.(...args),
        );
      };
    const life = {
      options,
      notify,
      remote: new Proxy({}, { get: (_, method) => answer(method) }),
      started: Promise.resolve({ backend: options.backend === 'failed' ? 'cpu' : 'webgpu', ...MODELS }),
      silence: 0,
      lose(loss) {
        life.loss = loss;
        onLoss();
      },
    };
    lives.push(life);
    return life;
  };
  unsubscribe?.();
  useStore.setState(useStore.getInitialState(), true);
  const client = new EngineClient({ backend: 'auto', spawn, resume });
  const renderer = new Renderer(client);
  provide({ client, renderer });
  unsubscribe = useStore.subscribe((state) => renderer.follow(state));
  await client.earlierTurns();
  const hold = (method) => {
    const call = {};
    const ended = new Promise((resolve, reject) => Object.assign(call, { resolve, reject }));
    held.set(method, [...(held.get(method) ?? []), ended]);
    return call;
  };
  const argsOf = (method) => calls.filter((call) => call.method === method).map(({ args }) => args);
  return { client, renderer, calls, lives, hold, argsOf };
}
