import { type ChangeEvent, type ReactElement, type ReactNode, useRef } from 'react';
import type { SourceBlob } from '../../contract/messages';
import { detach } from '../../state/store';

interface Props {
  label: string;
  isFolder?: boolean;
  onPick: (files: SourceBlob[]) => Promise<void>;
  children?: ReactNode;
}

export function FilePicker({ label, isFolder, onPick, children }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const files = Array.from(target.files ?? [], (blob) => ({
      path: blob.webkitRelativePath || blob.name,
      blob,
    }));
    // Otherwise the same files could not be picked twice.
    target.value = '';
    if (files.length > 0) detach(onPick(files));
  };
  return (
    <>
      <button type="button" aria-label={label} onClick={() => input.current?.click()}>
        {children} {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(isFolder && { webkitdirectory: '' })}
        onChange={onChange}
      />
    </>
  );
}
