import { assetIdOf, assetUri } from '@/lib/assets/assets';
import type { Subject } from '@/lib/assets/image.contract';
import type { Queries } from '@/lib/platform/database/connection';
import { designsOf, looksOf } from '@/lib/rules/looks';
import { quoteNames } from '@/lib/rules/names';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import { placementOf } from '@/lib/series/candidate-rows';
import { figuresOf } from '@/lib/series/episodes/staging';
import { titleOf } from '../candidates/shortlist';
import { inputsOf, whyOutdated } from '../outdated';
import type { MadePlan } from './make-plan';
import type { Need } from './plan-generation.contract';

export interface Unsettled {
  subject: Subject;
  need: Need;
  frameCount: number;
}

/** What the planned frames show, but has no kept picture or an outdated one. */
export async function unsettledReferences(
  db: Queries,
  { flow, frames, items }: MadePlan,
): Promise<Unsettled[]> {
  const planned = new Set(items.map(({ subject }) => subject.id));
  const counts = new Map<string, number>();
  for (const { subject, staging } of frames) {
    if (!planned.has(subject.id)) continue;
    for (const { entry, outfit, uri, leftOut } of figuresOf(staging)) {
      if (leftOut) continue;
      // With no picture at all, the face comes first.
      const key = `${entry.id} ${(uri && outfit?.key) || EVERYDAY}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  if (counts.size === 0) return [];
  const wanted = designsOf(flow)
    .flatMap((design) => looksOf(flow, design))
    .flatMap((look) => {
      const frameCount = counts.get(`${look.subject.id} ${look.variant}`);
      return frameCount ? { look, frameCount } : [];
    });
  const keptIds = wanted.flatMap(({ look }) => (look.keptUri ? assetIdOf(look.keptUri) : []));
  const rows = await db.candidate.findMany({
    where: { flowId: flow.flowId, assetId: { in: keptIds } },
  });
  const drawnFrom = new Map(
    rows.map((row) => [`${row.subjectId} ${assetUri(row.assetId)}`, placementOf(row).inputs]),
  );

  return wanted.flatMap(({ look, frameCount }): Unsettled | [] => {
    const { subject, keptUri, design } = look;
    if (!keptUri) return { subject, need: 'missing', frameCount };
    const inputs = drawnFrom.get(`${subject.id} ${keptUri}`);
    const isOutdated = !design.locked && whyOutdated(inputs, inputsOf(flow, look));
    return isOutdated ? { subject, need: 'outdated', frameCount } : [];
  });
}

export function frameWarnings({ skipped, model }: MadePlan, unsettled: Unsettled[]): string[] {
  const having = (need: Need): string =>
    quoteNames(unsettled.filter((one) => one.need === need).map(({ subject }) => titleOf(subject)));
  const [missing, outdated] = [having('missing'), having('outdated')];
  const crowded = skipped.filter(
    ({ code, subject }) => code === 'too_many_references' && subject.kind === 'shot',
  );
  return [
    missing &&
      `No picture is kept for ${missing}. Frames will follow the description and may be off-model, and keeping one later marks them outdated. To avoid that, draw and keep those references first.`,
    outdated &&
      `The kept picture is outdated for ${outdated}. Keeping a new one will mark these frames outdated, so redraw it first or mark it as still good.`,
    crowded.length > 0 &&
      `${model.label} takes ${model.maxReferences} references, too few for ${crowded.length} of the frames, which are skipped. Choose another model, or leave a reference out of those shots.`,
  ].flatMap((warning) => warning || []);
}
