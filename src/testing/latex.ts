import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';

export const hasLatex = Boolean(which.sync('pdflatex', { nothrow: !process.env.EVLUX_REQUIRE_DATA }));

/** Gives the log of a two-column article with this body, and throws it if that fails. */
export function compileLatex(body) {
  const cwd = mkdtempSync(join(tmpdir(), 'evlux-latex-'));
  const preamble = '\\documentclass[twocolumn]{article}\\usepackage{booktabs,graphicx}';
  writeFileSync(join(cwd, 'paper.tex'), `${preamble}\\begin{document}Text.\n${body}\n\\end{document}\n`);
  const { status, stdout } = spawnSync('pdflatex', ['-halt-on-error', '-no-shell-escape', 'paper.tex'], {
    cwd,
    encoding: 'utf8',
  });
  rmSync(cwd, { recursive: true });
  if (status !== 0) throw new Error(stdout);
  return stdout;
}
