import type { Platform } from '@/lib/platform/platform';
import { MAX_COMMENTS } from '@/lib/rules/limits';
import { searchKey } from '@/lib/rules/names';
import type { ReviewLink } from '@/prisma/client/client';
import type { Feedback } from './client-review.contract';
import { decideReply } from './decide-reply';
import { pictureAt, pictureGone } from './open-link';
import { lockOpenLink, MAX_REPLIES_ON_A_PICTURE, requireRoomForReply } from './reply-limits';

export async function giveFeedback(
  { db, events }: Platform,
  link: ReviewLink,
  { position, ...words }: Feedback,
): Promise<void> {
  const { id: reviewLinkId, workspaceId, flowId } = link;
  const { assetId, title, number } = pictureAt(link, position);
  const { added, withdrawn } = await db.$transaction(async (tx) => {
    await lockOpenLink(tx, link);
    const { asset, comments } = await tx.candidate.findUniqueOrThrow({
      where: { flowId_assetId: { flowId, assetId } },
      include: { asset: true, comments: { orderBy: { id: 'asc' } } },
    });
    if (asset.deletedAt) throw pictureGone();
    const ours = comments.filter((one) => one.reviewLinkId === reviewLinkId);
    const { added, withdrawn } = decideReply(ours, words);
    if (added.length === 0) return { added, withdrawn };
    await requireRoomForReply(
      comments.length >= MAX_COMMENTS || ours.length >= MAX_REPLIES_ON_A_PICTURE,
      (where) => tx.candidateComment.count({ where: { ...where, reviewLinkId } }),
    );
    for (const { id, ...data } of withdrawn)
      await tx.candidateComment.updateMany({ where: { id }, data });
    await tx.candidateComment.createMany({
      data: added.map((reply) => ({
        ...reply,
        workspaceId,
        flowId,
        assetId,
        reviewLinkId,
        by: 'client',
        textKey: searchKey(reply.text),
        sha256: asset.sha256,
        unread: true,
      })),
    });
    return { added, withdrawn };
  });
  if (added.length === 0) return;
  const { name: author, approves } = words;
  events.publish(workspaceId, { type: 'candidate', flowId });
  events.publish(workspaceId, {
    type: 'review',
    flowId,
    reply: {
      author,
      approves,
      withdraws: withdrawn.length > 0,
      picture: `${title}, option ${number}`,
    },
  });
}
