import { refuseArchived } from '@/lib/accounts/refuse-archived';
import { assetIdOf, deletedPicture } from '@/lib/assets/assets';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { placementOf } from '@/lib/series/candidate-rows';
import { Directory } from '@/lib/series/episodes/directory';
import type { Flow } from '@/lib/series/flow.contract';
import { lockFlow } from '@/lib/series/read-flow';
import { CANDIDATE_DETAILS, presentCandidates } from '../candidates/present-candidates';
import { slotFinder } from '../find-slot';
import { expectedIn } from './comparison';
import { overruleLikenessContract } from './likeness.contract';
import { isAbout, MAX_OVERRULES, overrulesOf, type Overrule } from './overrules';
import { isFrameRow } from './place-candidates';

interface Ruling {
  uri: string;
  name: string;
  verdict: Overrule['verdict'] | 'measured';
}

async function storeRulings(tx: Queries, flow: Flow, by: string, rulings: Ruling[]): Promise<void> {
  const { flowId } = flow;
  const rows = await tx.candidate.findMany({
    where: { flowId, assetId: { in: rulings.map(({ uri }) => assetIdOf(uri)) } },
    include: { asset: true },
  });
  const byId = new Map(rows.map((row) => [row.assetId, row]));
  const slotAt = await slotFinder(tx, flow, rows.map(placementOf));
  const { characters } = new Directory(flow);
  const at = new Date().toISOString();
  for (const [index, { uri, name, verdict }] of rulings.entries()) {
    const row = byId.get(assetIdOf(uri));
    if (!row) {
      throw new AppError(
        'not_found',
        `${uri} is no candidate of this series. Nothing was changed.`,
        { next: 'Take the uri from list_candidates.' },
      );
    }
    if (row.asset.deletedAt) throw deletedPicture(row.asset);
    const character = characters.require(name);
    const expected = expectedIn(flow, slotAt(placementOf(row))).find(
      ({ characterId }) => characterId === character.id,
    );
    if (!expected) {
      throw invalidField(
        `verdicts.${index}.name`,
        `${character.name} is not in option ${row.number}, or has no kept picture`,
      );
    }
    const stored = overrulesOf(row.overrules);
    if (stored.find((one) => isAbout(one, expected))?.verdict === verdict) continue;
    const overrules = stored.filter((one) => !isAbout(one, expected));
    const characterId = isFrameRow(row) ? character.id : undefined;
    if (verdict !== 'measured')
      overrules.push({ uri: expected.referenceUri, characterId, verdict, by, at });
    row.overrules = overrules.slice(-MAX_OVERRULES);
  }
  const changed = rows.map(({ assetId, overrules }) => ({ assetId, overrules }));
  await tx.$executeRaw`
    UPDATE "Candidate" old SET overrules = nullif(new.overrules, '[]')
    FROM jsonb_populate_recordset(null::"Candidate", ${JSON.stringify(changed)}::text::jsonb) new
    WHERE old."flowId" = ${flowId} AND old."assetId" = new."assetId"`;
}

export const overruleLikeness = defineOperation(
  overruleLikenessContract,
  async (platform: Platform, { caller }, { seriesId: flowId, verdicts }) => {
    const flow = await platform.db.$transaction(async (tx) => {
      const locked = await lockFlow(tx, caller, flowId);
      await refuseArchived(tx, [flowId]);
      await storeRulings(tx, locked, caller.name, verdicts);
      return locked;
    });
    platform.events.publish(caller.workspaceId, { type: 'candidate', flowId });

    const ids = verdicts.map(({ uri }) => assetIdOf(uri));
    const rows = await platform.db.candidate.findMany({
      where: { flowId, assetId: { in: ids } },
      include: CANDIDATE_DETAILS,
    });
    rows.sort((a, b) => ids.indexOf(a.assetId) - ids.indexOf(b.assetId));
    return { candidates: await presentCandidates(platform, flow, rows) };
  },
);
