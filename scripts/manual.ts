/** The docs and the model cards as pages of the site, so that a message can link to them, offline too. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Marked } from 'marked';
import type { Plugin } from 'vite';

const PAGES = [
  ...readdirSync('docs').map((name) => `docs/${name}`),
  ...readdirSync('models').map((name) => `models/${name}/README.md`),
].filter((path) => path.endsWith('.md') && existsSync(path));

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: auto; padding: 1rem }
pre, table { display: block; overflow-x: auto; border-collapse: collapse }
th, td { padding: 0.3rem 0.6rem; border: 1px solid #8886; text-align: left }`;

const addressOf = (page: string): string => `manual/${page.replace(/\.md$/, '.html')}`;

function htmlOf(page: string): string {
  const markdown = new Marked({
    renderer: {
      heading({ tokens, text, depth }) {
        // As GitHub makes it, which is what the pages' links expect.
        const id = text
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-');
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      link(link) {
        const [path] = link.href.split('#');
        if (path === '' || URL.canParse(path)) return false;
        // The site has none of the repository's other files.
        if (!PAGES.includes(posix.join(posix.dirname(page), path)))
          return this.parser.parseInline(link.tokens);
        link.href = link.href.replace('.md', '.html');
        return false;
      },
    },
  });
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evlux: ${page}</title><style>${STYLE}</style>
${markdown.parse(readFileSync(page, 'utf8'), { async: false })}</html>`;
}

export function manual(): Plugin {
  return {
    name: 'manual',
    config: () => ({ define: { MANUAL_PAGES: JSON.stringify(PAGES) } }),
    configureServer({ middlewares }) {
      for (const page of PAGES)
        middlewares.use(`/${addressOf(page)}`, (_, response) =>
          response.setHeader('Content-Type', 'text/html').end(htmlOf(page)),
        );
    },
    generateBundle() {
      for (const page of PAGES)
        this.emitFile({ type: 'asset', fileName: addressOf(page), source: htmlOf(page) });
    },
  };
}
