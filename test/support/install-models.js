// Downloads the real models for the tests, with the studio's own code and checksums.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../../bin/prepare.js';
import { MODELS_DIR } from './models.js';

const outfile = join(ROOT, 'node_modules/.cache/flow-studio/install-models.mjs');
await build({
  stdin: {
    resolveDir: ROOT,
    contents: `
      export { ModelFolder } from './lib/local-models/model-folder';
      export { MODEL_SOURCES } from './lib/local-models/models';
      export { Network } from './lib/providers/http/network';`,
  },
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
const { ModelFolder, MODEL_SOURCES, Network } = await import(pathToFileURL(outfile).href);

const network = new Network(process.env);
const hub = {
  endpoint: process.env.HF_ENDPOINT || undefined,
  route: (url) => network.toConfigured(url),
};
for (const source of MODEL_SOURCES) {
  const folder = new ModelFolder(join(MODELS_DIR, source.name), source);
  await folder.download(hub, new AbortController().signal);
  console.log(`${source.title} is in ${folder.path}.`);
}
