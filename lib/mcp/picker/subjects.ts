import type { Subject } from '@/lib/assets/image.contract';
import type { Job } from '@/lib/jobs/job.contract';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import type { Input } from './host';

// Only types come from the contracts, whose schemas would double the size of the page.

export function keyOf({ kind, id, outfit = EVERYDAY, view }: Subject): string {
  return JSON.stringify([kind, id, outfit, view]);
}

export function titleOf({ kind, name, outfit = EVERYDAY, view }: Subject): string {
  return [name ?? kind, outfit !== EVERYDAY && outfit, view].filter(Boolean).join(' · ');
}

/** The save that keeps a picture. None for a frame, which belongs to an episode. */
export function keepingSave(subject: Subject, uri: string): Input<'save_flow'> | undefined {
  const { kind, id, outfit = EVERYDAY, view } = subject;
  if (kind === 'style') return { styleImageUri: uri };
  if (kind !== 'character' && kind !== 'location' && kind !== 'prop') return undefined;
  const kept = { [`${view ?? 'reference'}ImageUri`]: uri };
  const change = outfit === EVERYDAY ? kept : { outfits: [{ name: outfit, ...kept }] };
  return { [`${kind}s`]: [{ id, ...change }] };
}

export function hasEnded({ status }: Job): boolean {
  return status === 'succeeded' || status === 'failed' || status === 'cancelled';
}

export function isBeingDrawn(job: Job): boolean {
  return !hasEnded(job) && job.status !== 'ambiguous';
}

export function creditsText(credits: number): string {
  return `${credits.toLocaleString('en')} credit${credits === 1 ? '' : 's'}`;
}
