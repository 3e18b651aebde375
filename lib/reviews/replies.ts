import { assetUri } from '@/lib/assets/assets';
import { viewFlow } from '@/lib/flows/read-flow';
import { defineOperation } from '@/lib/platform/define-operation';
import { numberCursor } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { picturesOf } from './open-link';
import {
  listReviewRepliesContract,
  listUnreadRepliesContract,
  markRepliesReadContract,
} from './replies.contract';

const LARGEST_ID = 2 ** 31 - 1;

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
        sequence: row.id,
        createdAt: row.createdAt.toISOString(),
        unread: row.unread && link.createdById === caller.userId,
        linkTitle: link.title,
        picture: { uri: assetUri(row.assetId), title, number },
      };
    });
    return { replies, nextCursor: rows[limit]?.id.toString() };
  },
);

export const listUnreadReplies = defineOperation(
  listUnreadRepliesContract,
  async ({ db }: Platform, { caller: { workspaceId, userId } }) => {
    const counts = await db.candidateComment.groupBy({
      by: ['flowId'],
      where: { unread: true, reviewLink: { workspaceId, createdById: userId } },
      _count: true,
    });
    const flows = await db.flow.findMany({
      where: { id: { in: counts.map(({ flowId }) => flowId) } },
      select: { id: true, name: true },
      orderBy: { nameKey: 'asc' },
    });
    return {
      series: flows.map(({ id, name }) => ({
        flowId: id,
        name,
        count: counts.find(({ flowId }) => flowId === id)!._count,
      })),
    };
  },
);

export const markRepliesRead = defineOperation(
  markRepliesReadContract,
  async ({ db, events }: Platform, { caller }, input) => {
    const { flowId } = await viewFlow(db, input.flowId, caller);
    const { count } = await db.candidateComment.updateMany({
      where: {
        flowId,
        unread: true,
        id: { lte: input.upTo },
        reviewLink: { createdById: caller.userId },
      },
      data: { unread: false },
    });
    if (count > 0) events.publish(caller.workspaceId, { type: 'review', flowId });
    return { count };
  },
);
