import type { ReactElement } from 'react';
import { useStore } from '../../state/store';
import styles from './Commands.module.css';
import { keyLabel } from './Keys';
import { allCommands, type Command, canRun, execute } from './table';

function CommandButton({ command }: { command: Command }): ReactElement {
  const isAvailable = useStore((state) => canRun(command, state));
  const isOn = useStore((state) => command.isOn?.(state));
  const { label, short = label, keys } = command;
  return (
    <button
      type="button"
      title={keys ? `${label} (${keyLabel(keys[0])})` : label}
      disabled={!isAvailable}
      aria-pressed={isOn}
      onClick={() => execute(command)}
    >
      {short}
    </button>
  );
}

export function CommandButtons({ ids }: { ids: string[] }): ReactElement {
  const commands = ids.flatMap((id) => allCommands({}).find((command) => command.id === id) ?? []);
  return (
    <div className={styles.buttons}>
      {commands.map((command) => (
        <CommandButton key={command.id} command={command} />
      ))}
    </div>
  );
}
