import { execFileSync } from 'node:child_process';

/** The largest resident size of the page's process, workers included, while the work runs. */
export async function withPeakMemory(browser, work) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const renderers = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  let peakMiB = 0;
  const sampler = setInterval(() => {
    const sizes = execFileSync('ps', ['-o', 'rss=', '-p', renderers.join()], { encoding: 'utf8' });
    peakMiB = Math.max(
      peakMiB,
      ...sizes
        .trim()
        .split(/\s+/)
        .map((kib) => kib / 1024),
    );
  }, 100);
  const result = await work().finally(() => clearInterval(sampler));
  return { result, peakMiB: Math.round(peakMiB) };
}
