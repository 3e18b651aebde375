// npm's `prepare`. A package ships built, because Next.js cannot build under node_modules.
import { realpathSync } from 'node:fs';
import { prepare, requireSupportedNode, ROOT } from './prepare.js';

// npm also runs this after an install in a checkout, which builds when it is started instead.
const { npm_command: command = '', npm_config_local_prefix: project = ROOT } = process.env;
const isInstalledElsewhere = realpathSync(project) !== realpathSync(ROOT);

if (['pack', 'publish'].includes(command) || isInstalledElsewhere) {
  requireSupportedNode();
  await prepare('app');
}
