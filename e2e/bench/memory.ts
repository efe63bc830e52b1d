import { execFileSync } from 'node:child_process';

function largestMiB(ids) {
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return Math.max(
    ...sizes
      .trim()
      .split(/\s+/)
      .map((kib) => kib / 1024),
  );
}

/** The largest resident size of the page's process, workers included, while the work runs. The browser's own process lists folders. */
export async function withPeakMemory(browser, work, { wholeBrowser = false } = {}) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const idsOf = (kind) => processInfo.filter(({ type }) => type === kind).map(({ id }) => id);
  let peakMiB = 0;
  const sampler = setInterval(() => {
    peakMiB = Math.max(
      peakMiB,
      largestMiB(idsOf('renderer')) + (wholeBrowser ? largestMiB(idsOf('browser')) : 0),
    );
  }, 100);
  const result = await work().finally(() => clearInterval(sampler));
  return { result, peakMiB: Math.round(peakMiB) };
}
