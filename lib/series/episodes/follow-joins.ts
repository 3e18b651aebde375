import { assetIdOf } from '@/lib/assets/assets';
import type { Queries } from '@/lib/platform/database/connection';
import type { StoredEpisode } from '@/lib/rules/patches/stored-episode';
import { recordCandidates } from '../candidate-rows';

/** For each shot that the episode has or has joined, the shot that holds its things. */
function holdersIn({ shots }: StoredEpisode): Map<string, string> {
  return new Map([
    ...shots.flatMap(({ id, joined }) => joined.map((one) => [one, id] as const)),
    ...shots.map(({ id }) => [id, id] as const),
  ]);
}

/** A frame that was uploaded or borrowed may be nobody's candidate, and would go with its shot. */
async function recordFrames(
  tx: Queries,
  workspaceId: string,
  { flowId, episodeId, shots }: StoredEpisode,
  joinedIds: Set<string>,
): Promise<void> {
  const frames = new Map(
    shots.flatMap(({ id, frameUri }) =>
      frameUri && joinedIds.has(id) ? [[assetIdOf(frameUri), id] as const] : [],
    ),
  );
  if (frames.size === 0) return;
  const where = { flowId, assetId: { in: [...frames.keys()] } };
  for (const { assetId } of await tx.candidate.findMany({ where })) frames.delete(assetId);
  await recordCandidates(
    tx,
    [...frames].map(([assetId, id]) => ({
      ...{ workspaceId, flowId, assetId, variant: episodeId },
      subject: { kind: 'shot', id, name: 'A joined shot', episodeId },
    })),
  );
}

/** Each takes the next number of the shot that it comes to. */
async function moveCandidates(
  tx: Queries,
  { flowId, episodeId }: StoredEpisode,
  moves: string,
): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Candidate" c
    SET "subjectId" = moved.holder, number = moved.number, "originId" = nullif(moved.origin, moved.holder),
      subject = jsonb_set(c.subject, '{id}', to_jsonb(moved.holder))
    FROM (
      SELECT old."assetId", move.origin, move.holder,
        row_number() OVER (PARTITION BY move.holder ORDER BY old."subjectId", old.number) + (
          SELECT coalesce(max(number), 0) FROM "Candidate"
          WHERE "flowId" = ${flowId} AND "subjectId" = move.holder AND variant = ${episodeId}) AS number
      FROM jsonb_each_text(${moves}::text::jsonb) AS move (origin, holder)
      JOIN "Candidate" old ON coalesce(old."originId", old."subjectId") = move.origin
      WHERE old."flowId" = ${flowId} AND old.variant = ${episodeId} AND old."subjectId" <> move.holder
    ) moved
    WHERE c."flowId" = ${flowId} AND c."assetId" = moved."assetId"`;
}

async function moveComments(
  tx: Queries,
  { flowId, episodeId }: StoredEpisode,
  moves: string,
): Promise<void> {
  await tx.$executeRaw`
    UPDATE "ShotComment" c SET "shotId" = move.holder, "originId" = nullif(move.origin, move.holder)
    FROM jsonb_each_text(${moves}::text::jsonb) AS move (origin, holder), "ReviewLink" link
    WHERE link."flowId" = ${flowId} AND link."episodeId" = ${episodeId} AND c."reviewLinkId" = link.id
      AND coalesce(c."originId", c."shotId") = move.origin AND c."shotId" <> move.holder`;
}

/**
 * Gives the candidates and comments of a joined shot to the shot that took it over, and gives them
 * back when an undo or a restore brings it back. `originId` says whose they were.
 */
export async function followJoins(
  tx: Queries,
  workspaceId: string,
  current: StoredEpisode,
  saved: StoredEpisode,
): Promise<void> {
  if (current.version === 0) return;
  const before = holdersIn(current);
  const changed = [...holdersIn(saved)].filter(([id, holder]) => before.get(id) !== holder);
  if (changed.length === 0) return;
  const joinedIds = new Set(changed.flatMap(([id, holder]) => (id === holder ? [] : id)));
  const moves = JSON.stringify(Object.fromEntries(changed));
  await moveCandidates(tx, saved, moves);
  await moveComments(tx, saved, moves);
  await recordFrames(tx, workspaceId, current, joinedIds);
}
