// `npm run check:files -- FOLDER [ANSWERS.json]`: see CONTRIBUTING.md.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const paths = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '.', path));
if (paths.length === 0 || !paths.every(existsSync)) {
  console.error(
    'Name a folder that holds images, lists, cards or screenplays: npm run check:files -- FOLDER',
  );
  process.exit(1);
}
const vitest = [
  'bin/with-packages.js',
  'node_modules/vitest/vitest.mjs',
  'run',
  '--reporter=verbose',
];
const { status } = spawnSync(process.execPath, vitest, {
  stdio: 'inherit',
  env: { ...process.env, FILES_TO_CHECK: JSON.stringify(paths) },
});
process.exit(status ?? 1);
