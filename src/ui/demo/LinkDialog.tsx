import { type ReactElement, useState } from 'react';
import { encode } from 'uqr';
import { addressOf, linkedOf } from '../../state/demo/address';
import { OWN_MODEL } from '../../state/demo/link';
import { detach, showDialog, useStore } from '../../state/store';
import { Dialog } from '../widgets/Dialog';
import styles from './Demo.module.css';

function QrCode({ text }: { text: string }): ReactElement {
  const { data, size } = encode(text, { border: 3 });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg className={styles.qr} viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <title>The link as a QR code</title>
      <path d={modules.join('')} />
    </svg>
  );
}

export function LinkDialog(): ReactElement {
  const address = useStore(addressOf);
  const needsFiles = useStore((state) => !state.sample);
  const needsModel = useStore((state) => linkedOf(state).settings.model === OWN_MODEL);
  const [copied, setCopied] = useState<string>();
  return (
    <Dialog label="Link" onClose={() => showDialog(undefined)}>
      <h2>A link to this view</h2>
      <QrCode text={address} />
      <input
        type="text"
        aria-label="Address"
        readOnly
        value={address}
        onFocus={({ target }) => target.select()}
      />
      {needsFiles && (
        <p>It holds your settings, but not your files. Whoever opens it has to drop the same ones.</p>
      )}
      {needsModel && <p>It does not hold your model, so it opens with the default one.</p>}
      {/^(127\.|localhost$)/.test(location.hostname) && (
        <p>This address works only on this computer. Host Evlux to share it.</p>
      )}
      <footer>
        {isSecureContext && (
          <button
            type="button"
            onClick={() => detach(navigator.clipboard.writeText(address).then(() => setCopied(address)))}
          >
            {copied === address ? 'Copied' : 'Copy'}
          </button>
        )}
        <button type="button" onClick={() => showDialog(undefined)}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}
