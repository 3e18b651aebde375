import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { expect, onTestFinished, test } from 'vitest';
import { DATA_FOLDERS, unpackDataFolder } from '../release/data-folders';
import { startStudio } from '../support/studio';

const RELEASE = '0e84d76';

test(`an export that ${RELEASE} left running fails at the upgrade, and leaves no parts`, async () => {
  const storage = unpackDataFolder(RELEASE);
  const exportId = 'export_0123456789abcdef0123';
  const old = new PGlite(join(storage.folder, 'database'));
  const { rows } = await old.query<{ workspaceId: string }>(`
    INSERT INTO "Export" (id, "workspaceId", "flowId", digest, "fileName", "mimeType", warnings, "expiresAt")
    SELECT '${exportId}', "workspaceId", id, '', 'a.mp4', 'video/mp4', '{}', now() FROM "Flow" LIMIT 1
    RETURNING "workspaceId"`);
  await old.close();
  writeFileSync(join(storage.folder, 'images', rows[0].workspaceId, `${exportId}.1.part`), 'a');
  mkdirSync(join(storage.folder, 'scratch', exportId), { recursive: true });

  const app = await startStudio({}, { storage, dispatch: false });
  onTestFinished(app.stop);
  await app.studio.exporter.start();
  const { key } = JSON.parse(readFileSync(join(DATA_FOLDERS, RELEASE, 'expected.json'), 'utf8'));
  expect((await app.clientFor(key).refusal('export_file', { exportId })).message).toContain(
    'cut short by a restart',
  );
  expect(String(readdirSync(storage.folder, { recursive: true }))).not.toContain(exportId);
});
