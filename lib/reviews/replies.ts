import { assetUri } from '@/lib/assets/assets';
import type { Caller } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { changesSince, numberedShots, presentReply } from '@/lib/series/approvals/shot-replies';
import { loadEpisodes, noSuchEpisode } from '@/lib/series/episodes/load-episode';
import { writtenDialogue } from '@/lib/series/episodes/stored-dialogue';
import { viewFlow } from '@/lib/series/read-flow';
import type { CandidateComment, ReviewLink, ShotComment } from '@/prisma/client/client';
import { picturesOf } from './open-link';
import {
  listReviewRepliesContract,
  listShotCommentsContract,
  listUnreadRepliesContract,
  markRepliesReadContract,
} from './replies.contract';

const LARGEST_ID = 2 ** 31 - 1;

/** What the team is told of any reply, on a picture or on a shot. */
function replyFacts(
  row: CandidateComment | ShotComment,
  link: ReviewLink,
  { userId }: Caller,
): ReturnType<typeof presentReply> & { sequence: number; unread: boolean; linkTitle: string } {
  return {
    ...presentReply(row),
    sequence: row.id,
    unread: row.unread && link.createdById === userId,
    linkTitle: link.title,
  };
}

export const listReviewReplies = defineOperation(
  listReviewRepliesContract,
  async ({ db }: Platform, { caller }, { limit, cursor, ...input }) => {
    const { flowId } = await viewFlow(db, input.flowId, caller);
    const rows = await db.candidateComment.findMany({
      where: { flowId, reviewLinkId: { not: null }, id: { lte: numberCursor(cursor, LARGEST_ID) } },
      include: { reviewLink: true },
      orderBy: { id: 'desc' },
      take: limit + 1,
    });
    const replies = rows.slice(0, limit).map(({ reviewLink, ...row }) => {
      const link = reviewLink!;
      const { title, number } = picturesOf(link).find(({ assetId }) => assetId === row.assetId)!;
      return {
        ...row,
        ...replyFacts(row, link, caller),
        picture: { uri: assetUri(row.assetId), title, number },
      };
    });
    return { replies, nextCursor: rows[limit]?.id.toString() };
  },
);

export const listShotComments = defineOperation(
  listShotCommentsContract,
  async ({ db }: Platform, { caller }, { flowId, episodeId, limit, cursor }) => {
    const flow = await viewFlow(db, flowId, caller);
    if (episodeId && !flow.episodes.some((one) => one.episodeId === episodeId))
      throw noSuchEpisode(flow, episodeId);
    const rows = await db.shotComment.findMany({
      where: { reviewLink: { flowId, episodeId }, id: { lte: numberCursor(cursor, LARGEST_ID) } },
      include: { reviewLink: true },
      orderBy: { id: 'desc' },
      take: limit + 1,
    });
    const episodes = await loadEpisodes(
      db,
      flow,
      rows.flatMap(({ reviewLink }) => reviewLink.episodeId ?? []),
    );
    const standing = new Map(
      episodes.map((one) => [one.episodeId, { ...one, byId: numberedShots(one) }]),
    );
    const comments = rows.slice(0, limit).map(({ reviewLink: link, ...row }) => {
      const episode = standing.get(link.episodeId!)!;
      const shot = episode.byId.get(row.shotId);
      return {
        ...row,
        ...replyFacts(row, link, caller),
        episodeId: episode.episodeId,
        episodeTitle: episode.title,
        shotNumber: shot?.number ?? row.shotNumber,
        shotRemoved: !shot,
        ...changesSince(row, shot),
        words: { action: row.action, dialogue: writtenDialogue(row.dialogue), camera: row.camera },
      };
    });
    return { comments, nextCursor: rows[limit]?.id.toString() };
  },
);

export const listUnreadReplies = defineOperation(
  listUnreadRepliesContract,
  async ({ db }: Platform, { caller: { workspaceId, userId } }) => {
    const series = await db.$queryRaw<{ flowId: string; name: string; count: number }[]>`
      SELECT f.id AS "flowId", f.name, count(*)::int AS count
      FROM "ReviewLink" link JOIN "Flow" f ON f.id = link."flowId", LATERAL (
        SELECT FROM "CandidateComment" WHERE "reviewLinkId" = link.id AND unread
        UNION ALL SELECT FROM "ShotComment" WHERE "reviewLinkId" = link.id AND unread) reply
      WHERE link."workspaceId" = ${workspaceId} AND link."createdById" = ${userId}
      GROUP BY f.id ORDER BY f."nameKey"`;
    return { series };
  },
);

export const markRepliesRead = defineOperation(
  markRepliesReadContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const { flowId } = await viewFlow(db, input.flowId, caller);
    const own = { unread: true, reviewLink: { flowId, createdById: caller.userId } };
    const data = { unread: false };
    const onPictures = await db.candidateComment.updateMany({
      where: { ...own, flowId, id: { lte: input.upTo } },
      data,
    });
    const onShots = await db.shotComment.updateMany({
      where: { ...own, id: { in: input.shotComments } },
      data,
    });
    const count = onPictures.count + onShots.count;
    if (count > 0) events.publish(caller.workspaceId, { type: 'review', flowId });
    return { count };
  },
);
