import { LRUCache } from 'lru-cache';
import { assetIdOf } from '@/lib/assets/assets';
import type { AssetServices, FileKey } from '@/lib/assets/file-store';
import type { AdmittedJob } from '@/lib/jobs/delivery';
import { isPicture, type PictureOrder } from '@/lib/jobs/kinds/picture';
import { logError } from '@/lib/platform/log';
import { fixedUse } from '@/lib/providers/catalog/reference-notes';
import { describeUse, type DescribedUse, type ReferenceUse } from '@/lib/rules/reference-uses';
import { whichAreFollowed } from '@/lib/sketch/choose/followed';
import { readSubject } from '@/lib/sketch/embedded-subject';
import type { Subject } from '@/lib/sketch/subject';

type Sent = Pick<PictureOrder, 'model' | 'prompt' | 'masked'>;

/** An open board plans again after each edit, and a file never changes. */
const subjectsById = new LRUCache<string, { subject: Subject | null }>({ max: 2_000 });

async function subjectIn({ fileStore }: AssetServices, key: FileKey): Promise<Subject | null> {
  const cached = subjectsById.get(key.id);
  if (cached) return cached.subject;
  const bytes = await fileStore.get(key);
  if (!bytes) return null;
  const subject = await readSubject(bytes);
  subjectsById.set(key.id, { subject });
  return subject;
}

async function sketchUses(
  services: AssetServices,
  workspaceId: string,
  { prompt, masked }: Sent,
  pictures: { label: string; id: string }[],
): Promise<(ReferenceUse | undefined)[]> {
  const shown = [];
  for (const { label, id } of masked ? pictures.slice(0, -1) : pictures)
    shown.push({ label, subject: await subjectIn(services, { workspaceId, id }) });
  return whichAreFollowed(prompt, shown).map((isFollowed, at) => {
    if (isFollowed) return undefined;
    return masked && at === 0 ? 'outside_mask' : 'ignored';
  });
}

/** Says before a purchase what would be done with each picture. It may read files, so no transaction may wait for it. */
export async function withUses<Picture extends { label: string; uri: string }>(
  services: AssetServices,
  workspaceId: string,
  order: Sent,
  references: Picture[],
): Promise<(Picture & DescribedUse)[]> {
  const pictures = references.map(({ label, uri }) => ({ label, id: assetIdOf(uri) }));
  const uses =
    order.model.provider === 'sketch'
      ? await sketchUses(services, workspaceId, order, pictures)
      : references.map(() => fixedUse(services.settings, order.model));
  return references.map((reference, at) => ({ ...reference, ...describeUse(uses[at]) }));
}

/** Completes the receipts of new sketches, after their admission. The jobs go on if that fails. */
export async function recordSketchUses(
  services: AssetServices,
  jobs: AdmittedJob[],
): Promise<void> {
  try {
    const rows = [];
    for (const { id: jobId, workspaceId, order, references } of jobs) {
      if (!isPicture(order) || order.model.provider !== 'sketch') continue;
      const pictures = references.map(({ label, asset }) => ({ label, id: asset.id }));
      const uses = await sketchUses(services, workspaceId, order, pictures);
      rows.push(...uses.flatMap((use, position) => (use ? { jobId, position, use } : [])));
    }
    if (rows.length === 0) return;
    await services.db.$executeRaw`
      UPDATE "JobReference" r SET use = n.use
      FROM jsonb_populate_recordset(null::"JobReference", ${JSON.stringify(rows)}::text::jsonb) n
      WHERE r."jobId" = ANY(${jobs.map(({ id }) => id)}::text[]) AND r."jobId" = n."jobId" AND r.position = n.position`;
  } catch (error) {
    logError('The receipts of sketches could not be completed', error);
  }
}
