// `npm run install:checkers`. They are large, so they live in the user's cache and not in the checkout.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const own = (name) => fileURLToPath(new URL(name, import.meta.url));
const lock = createHash('sha256').update(readFileSync(own('package-lock.json')));
const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
const folder = join(cache, 'flow-studio', `mcp-checkers-${lock.digest('hex').slice(0, 12)}`);

/** npm writes this file last. */
const isInstalled = () => existsSync(join(folder, 'node_modules', '.package-lock.json'));

/** The Node that runs the checkers and the folder of their commands, where both are there. */
export function findCheckers() {
  const node = parseInt(process.versions.node) >= 22 ? process.execPath : process.env.NODE22_BIN;
  const isReady = node && existsSync(node) && isInstalled();
  return isReady ? { node, commands: join(folder, 'node_modules', '.bin') } : undefined;
}

if (process.argv[1] === own('install.js') && !isInstalled()) {
  for (const name of ['package.json', 'package-lock.json']) cpSync(own(name), join(folder, name));
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['ci', '--prefix', folder, ...flags], { cwd: folder, stdio: 'inherit' });
}
