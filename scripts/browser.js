import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/**
 * The browser for the tests. Undefined means Playwright's own.
 * @type {string | undefined}
 */
export const installedBrowser =
  process.env.EVLUX_BROWSER ??
  NAMES.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
