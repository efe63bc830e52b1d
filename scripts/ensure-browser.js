import { execSync } from 'node:child_process';
import { installedBrowser } from './browser.js';

if (!installedBrowser) execSync('npx playwright install chromium', { stdio: 'inherit' });
