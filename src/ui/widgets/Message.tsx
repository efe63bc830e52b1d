import type { ReactNode } from 'react';

/** Such as "docs/formats.md". The build lists them, and writes each as a page; see scripts/manual.ts. */
declare const MANUAL_PAGES: string[];

/** A text in which the pages of the manual that it cites are links. All else stays text. */
export function Message({ text }: { text: string }): ReactNode {
  return text.split(/(docs\/[a-z-]+\.md)/).map((part, index) =>
    MANUAL_PAGES.includes(part) ? (
      <a key={index} href={`manual/${part.replace(/md$/, 'html')}`} target="_blank" rel="noreferrer">
        {part}
      </a>
    ) : (
      part
    ),
  );
}
