import { fromEvent } from 'file-selector';
import { useEffect, useState } from 'react';
import { openFiles } from '../../state/dropping';
import { detach } from '../../state/store';

async function openDropped(event: DragEvent): Promise<void> {
  const items = await fromEvent(event);
  await openFiles(items.flatMap((blob) => ('path' in blob ? [{ path: blob.path, blob }] : [])));
}

/** Takes files and folders dropped anywhere. True while some are held over the window. */
export function useFileDrop(): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const mounted = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, listener, { signal: mounted.signal });
    };
    onFiles('dragover', () => setIsOver(true));
    onFiles('dragleave', (event) => setIsOver(event.relatedTarget !== null));
    onFiles('drop', (event) => {
      setIsOver(false);
      detach(openDropped(event));
    });
    return () => mounted.abort();
  }, []);
  return isOver;
}
