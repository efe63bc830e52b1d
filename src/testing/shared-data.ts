import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Other people's recordings and image sets, which are not part of this repository. */
export const DATA = fileURLToPath(new URL('../../../shared/data', import.meta.url));
export const hasData = existsSync(DATA);
export const WITHOUT_DATA = 'needs the research data in ../shared/data, which this clone lacks';

if (!hasData && process.env.EVLUX_REQUIRE_DATA) throw new Error(`${DATA} is missing.`);

export function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}
