import type { ReactElement } from 'react';
import { acceptDownload } from '../../state/sample-opening';
import { detach, useStore } from '../../state/store';
import { Dialog } from '../widgets/Dialog';
import { Facts } from '../widgets/Fields';

function decline(): void {
  useStore.setState({ offered: undefined });
}

export function DownloadDialog(): ReactElement | null {
  const real = useStore((state) => state.offered?.real);
  if (!real) return null;
  const megabytes = real.files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
  const { hostname, pathname } = new URL(real.files[0].url);
  return (
    <Dialog label="Download a real recording" onClose={decline}>
      <h2>{real.name}</h2>
      <p>{real.caption}</p>
      <Facts
        facts={[
          ['Size', `${megabytes.toFixed(1)} MB`],
          ['Recorded by', real.makers],
          ['Terms', real.licence],
          ['From', hostname + pathname.split('/').slice(0, 3).join('/')],
        ]}
      />
      <p>It is not ours, so it comes from its makers’ address. It then stays in this browser.</p>
      <footer>
        <button type="button" onClick={() => detach(acceptDownload())}>
          Download and open
        </button>
        <button type="button" onClick={decline}>
          Not now
        </button>
      </footer>
    </Dialog>
  );
}
