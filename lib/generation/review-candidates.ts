import { assetIdOf } from '@/lib/assets/assets';
import { placementOf } from '@/lib/assets/candidates';
import { keepPatch } from '@/lib/assets/placement.contract';
import { applySave } from '@/lib/flows/apply-save';
import { FLOW_SHAPE } from '@/lib/flows/document-shape';
import type { Flow } from '@/lib/flows/flow.contract';
import { lockFlow } from '@/lib/flows/read-flow';
import { validateFlow } from '@/lib/flows/validate-flow';
import { announceVersion, writeVersion } from '@/lib/flows/write-version';
import { refuseArchived } from '@/lib/platform/archived';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError, invalidField } from '@/lib/platform/errors';
import { MAX_COMMENTS } from '@/lib/platform/limits';
import { searchKey } from '@/lib/platform/names';
import type { Platform } from '@/lib/platform/platform';
import type { Prisma } from '@/prisma/client/client';
import { requireUnlockedFor } from './find-look';
import { lookFinder } from './looks.contract';
import { inputsOf } from './outdated';
import { CANDIDATE_DETAILS, presentCandidates } from './present-candidates';
import { reviewCandidatesContract, type Decision } from './review-candidates.contract';

type Row = Prisma.CandidateGetPayload<{ include: { asset: true; comments: true } }>;

/** Within this time, the same comment again is a call whose answer was lost. */
const REPEAT_MS = 600_000;

const MARKS = {
  keep: { discarded: false },
  discard: { discarded: true },
  restore: { discarded: false },
  star: { starred: true, discarded: false },
  unstar: { starred: false },
};

async function addComment(tx: Queries, caller: Caller, row: Row, text: string): Promise<void> {
  const { workspaceId, flowId, assetId, comments } = row;
  const said = { author: caller.name, by: caller.keyId ? 'agent' : 'member', text } as const;
  const isRepeat = comments.some(
    ({ author, text: earlier, createdAt }) =>
      author === said.author && earlier === text && Date.now() - createdAt.getTime() < REPEAT_MS,
  );
  if (isRepeat) return;
  if (comments.length >= MAX_COMMENTS) {
    throw new AppError(
      'too_large',
      `Option ${row.number} has the limit of ${MAX_COMMENTS} comments.`,
    );
  }
  await tx.candidateComment.createMany({
    data: {
      ...said,
      textKey: searchKey(text),
      workspaceId,
      flowId,
      assetId,
      sha256: row.asset.sha256,
    },
  });
}

/** Returns the series as the decision leaves it, not yet stored. */
async function decide(tx: Queries, caller: Caller, flow: Flow, decision: Decision): Promise<Flow> {
  const { uri, action, text } = decision;
  const where = { flowId: flow.flowId, assetId: assetIdOf(uri) };
  const row = await tx.candidate.findFirst({ where, include: { asset: true, comments: true } });
  if (!row || row.asset.deletedAt) {
    throw new AppError('not_found', `${uri} is no candidate of this series. Nothing was changed.`, {
      next: 'Take the uri from list_candidates.',
    });
  }
  if (text) await addComment(tx, caller, row, text);
  if (action === 'comment') {
    if (text) return flow;
    throw invalidField('decisions', 'a comment needs its text');
  }

  const placement = placementOf(row);
  const look = lookFinder(flow)(placement);
  if (look) requireUnlockedFor(caller, look.design);
  if (action === 'discard' && look?.keptUri === uri) {
    throw invalidField('decisions', `option ${row.number} is the kept picture: keep another first`);
  }
  if (action !== 'still_good') await tx.candidate.updateMany({ where, data: MARKS[action] });
  if (action !== 'still_good' && action !== 'keep') return flow;

  if (!look) {
    throw new AppError('not_found', `What option ${row.number} shows has left the series.`, {
      next: 'Bring it back with restore_version.',
    });
  }
  if (action === 'keep')
    return applySave(FLOW_SHAPE, { current: flow, base: flow }, keepPatch(look, uri)).document;
  if (placement.inputs)
    await tx.candidate.updateMany({ where, data: { inputs: inputsOf(flow, look) } });
  return flow;
}

export const reviewCandidates = defineOperation(
  reviewCandidatesContract,
  async (platform: Platform, call, { seriesId: flowId, decisions }) => {
    const { caller } = call;
    const { current, saved } = await platform.db.$transaction(async (tx) => {
      const current = await lockFlow(tx, caller, flowId);
      await refuseArchived(tx, [flowId]);
      let edited = current;
      for (const decision of decisions) edited = await decide(tx, caller, edited, decision);
      if (edited !== current) validateFlow(edited);
      return { current, saved: await writeVersion(tx, call, current, edited) };
    });
    if (saved !== current) announceVersion(platform, caller, saved);
    platform.events.publish(caller.workspaceId, { type: 'candidate', flowId });

    const ids = decisions.map(({ uri }) => assetIdOf(uri));
    const rows = await platform.db.candidate.findMany({
      where: { flowId, assetId: { in: ids } },
      include: CANDIDATE_DETAILS,
    });
    rows.sort((a, b) => ids.indexOf(a.assetId) - ids.indexOf(b.assetId));
    return { candidates: await presentCandidates(platform, saved, rows), version: saved.version };
  },
);
