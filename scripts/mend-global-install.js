// To prepare a git dependency, npm installs its temporary clone, and under --global links that clone
// where the package is about to be unpacked. The package would vanish with the clone; undo the link.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const {
  _PACOTE_NO_PREPARE_: gitUrl,
  npm_config_global: isGlobal,
  npm_config_global_prefix: prefix = '',
} = process.env;
const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'evlux');

if (gitUrl && isGlobal === 'true' && existsSync(target) && lstatSync(target).isSymbolicLink()) {
  if (realpathSync(target) === realpathSync('.')) {
    unlinkSync(target);
    mkdirSync(target);
  }
}
