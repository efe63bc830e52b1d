import { useEffect, useState } from 'react';
import { openTransfer } from '../../state/listing';
import { detach } from '../../state/store';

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
      if (event.dataTransfer) detach(openTransfer(event.dataTransfer));
    });
    return () => mounted.abort();
  }, []);
  return isOver;
}
