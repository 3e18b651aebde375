import { mkdtempSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { DiskStore } from '@/lib/assets/disk-store';
import { removePartialFiles } from '@/lib/assets/sweep-partial-files';

test('what a crash left half written goes, and old pictures and files being written stay', async () => {
  const store = new DiskStore(mkdtempSync(join(inject('scratch'), 'drafts-')));
  await store.id();
  await store.put({ workspaceId: 'ws_1', id: 'img_1' }, Buffer.from('picture'));
  const folder = join(store.folder, 'ws_1');
  for (const name of ['export_1.a.part', 'export_2.b.part']) writeFileSync(join(folder, name), '');
  for (const name of ['export_1.a.part', 'img_1']) utimesSync(join(folder, name), 0, 0);
  await removePartialFiles(store.folder);
  expect(readdirSync(folder).sort()).toEqual(['export_2.b.part', 'img_1']);
});
