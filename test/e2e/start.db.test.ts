import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { onPostgres, scratchFolder } from '../support/storage';
import { startStudio } from '../support/studio';
import { runCommand, startServer } from './server';

async function expectOneSentence(args, env, pattern) {
  const { code, output } = await runCommand(args, env).ended;
  expect(output).toMatch(pattern);
  expect(output).toMatch(/^[^\n]+\.\n$/);
  expect(code).toBe(1);
}

test('a start with an unchanged source builds nothing, and prints the set-up link', async () => {
  const buildId = () => readFileSync(join(import.meta.dirname, '../../.next/BUILD_ID'), 'utf8');
  const before = buildId();
  const server = await startServer({ withAdmin: false });
  onTestFinished(server.stop);

  expect((await fetch(server.setUpLink)).status).toBe(200);
  expect(buildId()).toBe(before);
  expect(statSync(join(server.storage.folder, 'auth-secret')).mode & 0o777).toBe(0o600);
});

test('what keeps the studio from starting is said in one sentence', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const { env } = server.storage;

  await expectOneSentence(['start', '--port', String(server.port)], env, /is in use.*--port/);
  if (onPostgres()) {
    await expectOneSentence(
      ['start', '--port', '0'],
      { ...env, AUTH_SECRET: 'x'.repeat(32) },
      /same AUTH_SECRET/,
    );
    await expectOneSentence(
      ['start', '--port', '0'],
      { DATABASE_URL: `${env.DATABASE_URL}_gone` },
      /DATABASE_URL cannot be used/,
    );
  } else {
    await expectOneSentence(['start', '--port', '0'], env, /Another Flow Studio is using/);
  }
});

// No database is opened, so once is enough.
test.skipIf(onPostgres())('so is a wrong flag or setting', async () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  await expectOneSentence(
    ['start', '--port', '0', '--data-dir', join(file, 'data')],
    {},
    /cannot be written to.*--data-dir/,
  );
  await expectOneSentence(['start'], { PORT: 'eighty' }, /PORT must be a whole number/);
  await expectOneSentence(['start', '--prot', '1'], {}, /--prot.*--help/);
  await expectOneSentence(['worker'], {}, /^A worker needs DATABASE_URL/);
  await expectOneSentence(['start', '--no-worker'], {}, /^--no-worker needs DATABASE_URL/);
  await expectOneSentence(['mcp'], {}, /FLOW_STUDIO_API_KEY must be set/);
});

test('data from a newer release is refused', async () => {
  const app = await startStudio();
  onTestFinished(app.storage.remove);
  await app.db
    .$executeRaw`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('1', '', '2999_future', now())`;
  await app.close();
  await expectOneSentence(['start', '--port', '0'], app.storage.env, /newer release.*upgrade/);
});

test('a database whose pictures are elsewhere is refused', async () => {
  const app = await startStudio();
  onTestFinished(app.storage.remove);
  await app.admin.call('create_character_reference', {
    seriesId: await app.admin.newSeries(),
    name: 'Mara',
  });
  await app.close();
  rmSync(join(app.storage.folder, 'images'), { recursive: true });
  await expectOneSentence(
    ['start', '--port', '0'],
    app.storage.env,
    /keeps its pictures somewhere other than/,
  );
});
