import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prepare } from '../../bin/prepare.js';
import { findTools } from './find-tools.js';
import { startPostgres } from './postgres-server.js';
import { makeEmbeddedTemplates, makeServerTemplate, withClient } from './templates.js';

/** Builds once and starts what all test files share. */
export default async function setUp(project) {
  // Vitest calls this for each project too, and those see what the root provides.
  if (!project.isRootProject()) return;
  const { postgres, skipped } = findTools();
  if (skipped.length > 0 && process.env.TEST_NO_SKIP) {
    throw new Error(`TEST_NO_SKIP is set, and this would skip ${skipped.join('; and ')}.`);
  }
  const files = project.vitest.state.getPaths();
  await prepare(
    files.length === 0 || files.some((file) => /[\\/](e2e|bench)[\\/]/.test(file))
      ? 'app'
      : 'server',
  );

  const scratch = mkdtempSync(join(tmpdir(), 'flow-studio-test-'));
  await makeEmbeddedTemplates(scratch);
  const wanted = process.env.FILES_TO_CHECK ? undefined : postgres;
  const server = wanted?.binaries ? await startPostgres(wanted.binaries) : wanted;
  const template = server && (await makeServerTemplate(server.url));
  project.provide('template', template);
  project.provide('scratch', scratch);
  project.provide('postgresUrl', server?.url);

  return async () => {
    if (server) await withClient(server.url, (query) => query(`DROP DATABASE ${template}`));
    server?.stop?.();
    rmSync(scratch, { recursive: true, force: true });
    for (const what of skipped) console.warn(`Skipped ${what}.`);
  };
}
