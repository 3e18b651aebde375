import { readOnlyJob } from '@/lib/jobs/read/read-work';
import type { CharacterReference } from './create-character-reference.contract';

export async function readCharacterReference(
  ...args: Parameters<typeof readOnlyJob>
): Promise<CharacterReference> {
  const job = await readOnlyJob(...args);
  return {
    name: job.subject?.name ?? '',
    outfit: job.subject?.outfit ?? '',
    referenceUri: job.image?.uri,
    previewUrl: job.image?.previewUrl,
    requestId: job.requestId,
    job,
  };
}
