import type { ReactElement } from 'react';
import { cacheAllModels } from '../../state/demo/offline';
import { detach, useStore } from '../../state/store';
import { CommandButtons } from '../commands/CommandButtons';
import { SidePanel } from '../widgets/SidePanel';

function Offline(): ReactElement {
  const offline = useStore((state) => state.offline);
  if (!offline)
    return <p>Offline use needs an https address or this computer’s, and a window that is not private.</p>;
  const { missing, progress } = offline;
  if (!missing) return <p>Caching the app…</p>;
  const missingBytes = missing.reduce((sum, { bytes }) => sum + bytes, 0);
  if (missingBytes === 0) return <p>The app, the samples and every model are cached.</p>;
  return (
    <>
      <p>The app, the samples and the default model are cached.</p>
      <button type="button" disabled={progress !== undefined} onClick={() => detach(cacheAllModels())}>
        Cache every model ({Math.max(missingBytes / 1e6, 0.1).toFixed(1)} MB)
      </button>
      {progress !== undefined && <progress aria-label="Caching the models" value={progress} />}
    </>
  );
}

export function DemoPanel(): ReactElement {
  return (
    <SidePanel title="Demo">
      <p>Full screen, with large labels. A clicker steps through the samples and then your pins.</p>
      <CommandButtons ids={['present', 'tour', 'loop']} />
      <h3>Live</h3>
      <p>
        A webcam has no events, so they are synthesised from its frames, or simulated under Degrade. No
        picture leaves this browser.
      </p>
      <CommandButtons ids={['webcam']} />
      <h3>Share</h3>
      <CommandButtons ids={['link']} />
      <h3>Offline</h3>
      <Offline />
      <h3>Speed</h3>
      <p>A minute in a new tab, with a result to copy.</p>
      <CommandButtons ids={['benchmark']} />
    </SidePanel>
  );
}
