import { Command as Menu } from 'cmdk';
import type { ReactElement } from 'react';
import { showDialog, useStore } from '../../state/store';
import { Dialog } from '../widgets/Dialog';
import styles from './Commands.module.css';
import { Keys } from './Keys';
import { type Command, canRun, commandGroups, execute } from './table';

function choose(command: Command): void {
  showDialog(undefined);
  execute(command);
}

export function Palette(): ReactElement {
  const state = useStore();
  const isOffered = (command: Command): boolean =>
    canRun(command, state) && !command.release && command.id !== 'palette';
  return (
    <Dialog label="Commands" onClose={() => showDialog(undefined)}>
      <Menu className={styles.palette} label="Find a command" vimBindings={false}>
        {/* A dialog gives the focus to what has this attribute, which React does not write. */}
        <Menu.Input placeholder="Find a command" ref={(input) => input?.setAttribute('autofocus', '')} />
        <Menu.List>
          <Menu.Empty>No such command.</Menu.Empty>
          {commandGroups(state).flatMap(([heading, commands]) =>
            commands.filter(isOffered).map((command) => (
              <Menu.Item
                key={command.id}
                value={`${command.label} (${heading})`}
                keywords={command.words?.split(' ')}
                onSelect={() => choose(command)}
              >
                <span>
                  {command.label} <small>{heading}</small>
                </span>
                <Keys keys={command.keys} />
              </Menu.Item>
            )),
          )}
        </Menu.List>
      </Menu>
      <footer>
        <button type="button" onClick={() => showDialog(undefined)}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}
