import type { Subject } from '@/lib/assets/image.contract';
import type { Job } from '@/lib/jobs/job.contract';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import { PAGE_PREFIX } from '../large-results/cursor-prefix';
import type { Input } from './host';

/** The arguments of whichever of its three tools opened the picker. */
export type Opening = Partial<
  Input<'list_candidates'> & Input<'create_candidates'> & Input<'create_character_reference'>
>;

/** The studio takes either spelling, and objects as JSON strings, so the model may have sent those. */
export function tidy(given: Record<string, unknown>): Opening {
  const entries = Object.entries(given).map(([name, value]) => [
    name.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase()),
    typeof value === 'string' && /^(subject|references|models)$/.test(name)
      ? JSON.parse(value)
      : value,
  ]);
  return Object.fromEntries(entries) as Opening;
}

/** The one look that was asked for. In a list, a character without an outfit means all of them. */
function drawnSubject({ name, outfit, subject }: Opening): Subject | undefined {
  const asked = subject ?? (name ? { kind: 'character' as const, name, outfit } : undefined);
  return asked?.kind === 'character' ? { ...asked, outfit: asked.outfit ?? EVERYDAY } : asked;
}

/** Which candidates belong beside the opening result. */
export function queryOf(
  opening: Opening,
  isList: boolean,
  job?: Job,
): Input<'list_candidates'> | undefined {
  const { seriesId = job?.seriesId, name, subject, workId, show, cursor } = opening;
  if (!seriesId) return undefined;
  if (!isList) return { seriesId, subject: job?.subject ?? drawnSubject(opening) };
  // A truncated result's cursor holds only with the limit that it was given for.
  const start = cursor?.startsWith(PAGE_PREFIX) ? undefined : cursor;
  return { seriesId, name, subject, workId, show, cursor: start };
}
