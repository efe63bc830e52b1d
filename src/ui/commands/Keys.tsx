import type { ReactElement } from 'react';
import styles from './Commands.module.css';

const SYMBOLS: Record<string, string | undefined> = {
  ' ': 'Space',
  Escape: 'Esc',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

export function keyLabel(key: string): string {
  if (/^[A-Z]$/.test(key)) return `Shift+${key}`;
  return key.replace(/\w+$| /, (name) => SYMBOLS[name] ?? (name.length === 1 ? name.toUpperCase() : name));
}

export function Keys({ keys = [] }: { keys?: string[] }): ReactElement {
  return (
    <span className={styles.keys}>
      {keys.map((key) => (
        <kbd key={key}>{keyLabel(key)}</kbd>
      ))}
    </span>
  );
}
