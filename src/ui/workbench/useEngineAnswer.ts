import { useEffect, useEffectEvent, useState } from 'react';
import type { RemoteEngine } from '../../state/engine-worker';
import { client } from '../../state/services';
import { detach, type State, useStore } from '../../state/store';

/** Asks the engine again whenever the recording or `key` changes, but not during playback. Undefined until it has answered. */
export function useEngineAnswer<T>(
  key: unknown,
  ask: (engine: RemoteEngine, state: State) => Promise<T>,
): T | undefined {
  const question = JSON.stringify([useStore((state) => state.recording?.id), key]);
  const isPlaying = useStore((state) => state.isPlaying);
  const [answer, setAnswer] = useState<{ question: string; value: T }>();
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let isWanted = !isPlaying;
    detach(
      client.inTurn(async (engine) => {
        const value = isWanted ? await askNow(engine, useStore.getState()) : undefined;
        if (isWanted && value !== undefined) setAnswer({ question, value });
      }),
    );
    return () => {
      isWanted = false;
    };
  }, [question, isPlaying]);
  return answer?.question === question ? answer.value : undefined;
}
