import type { Subject } from '@/lib/assets/image.contract';
import type { Queries } from '@/lib/platform/database/connection';
import { designsOf, looksOf, type Look } from '@/lib/rules/looks';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import type { Flow } from '@/lib/series/flow.contract';
import type { Asset } from '@/prisma/client/client';

export interface Options {
  look: Look;
  options: { number: number; starred: boolean; asset: Asset }[];
}

/** The character, the outfit and the view, as far as each says something. */
export function titleParts({ name, outfit, view }: Subject): string[] {
  return [name, outfit !== EVERYDAY && outfit, view].flatMap((part) => part || []);
}

export function titleOf(subject: Subject): string {
  return titleParts(subject).join(' · ');
}

/** The candidates that are not discarded, by look and in the order of the series. */
export async function readOptions(db: Queries, flow: Flow): Promise<Options[]> {
  const rows = await db.candidate.findMany({
    where: { flowId: flow.flowId, discarded: false },
    select: { subjectId: true, variant: true, number: true, starred: true, asset: true },
    orderBy: { number: 'asc' },
  });
  const byLook = new Map<string, Options['options']>();
  for (const { subjectId, variant, ...option } of rows) {
    const key = `${subjectId} ${variant}`;
    byLook.set(key, [...(byLook.get(key) ?? []), option]);
  }
  return designsOf(flow)
    .flatMap((design) => looksOf(flow, design))
    .flatMap((look) => {
      const options = byLook.get(`${look.design.id} ${look.variant}`);
      return options ? { look, options } : [];
    });
}

export function starredOf(all: Options[]): Options[] {
  return all
    .map(({ look, options }) => ({ look, options: options.filter(({ starred }) => starred) }))
    .filter(({ options }) => options.length > 0);
}
