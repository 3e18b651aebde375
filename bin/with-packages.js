// Runs an installed tool, installing first in a fresh clone: `node bin/with-packages.js SCRIPT ARGS`.
import { spawnSync } from 'node:child_process';
import { prepare, requireSupportedNode, ROOT } from './prepare.js';

requireSupportedNode();
await prepare('packages');
const { status } = spawnSync(process.execPath, process.argv.slice(2), {
  cwd: ROOT,
  stdio: 'inherit',
});
process.exit(status ?? 1);
