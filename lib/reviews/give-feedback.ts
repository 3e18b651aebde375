import { MAX_COMMENTS } from '@/lib/platform/limits';
import { searchKey } from '@/lib/platform/names';
import type { Platform } from '@/lib/platform/platform';
import type { ReviewLink } from '@/prisma/client/client';
import type { Feedback } from './client-review.contract';
import { pictureAt } from './open-link';
import { lockOpenLink, MAX_REPLIES_ON_A_PICTURE, requireRoom } from './reply-limits';

export async function giveFeedback(
  { db, events }: Platform,
  link: ReviewLink,
  { position, name: author, text, approves }: Feedback,
): Promise<void> {
  const { id: reviewLinkId, workspaceId, flowId } = link;
  const { assetId, title, number } = pictureAt(link, position);
  const isNew = await db.$transaction(async (tx) => {
    await lockOpenLink(tx, link);
    const { asset, comments } = await tx.candidate.findUniqueOrThrow({
      where: { flowId_assetId: { flowId, assetId } },
      include: { asset: true, comments: { orderBy: { id: 'asc' } } },
    });
    // The same again is a reply whose answer was lost.
    const last = comments.findLast(
      (one) => one.reviewLinkId === reviewLinkId && one.author === author,
    );
    if (last?.text === text && last.approves === approves) return false;
    const ours = comments.filter((one) => one.reviewLinkId === reviewLinkId);
    await requireRoom(
      comments.length >= MAX_COMMENTS || ours.length >= MAX_REPLIES_ON_A_PICTURE,
      (where) => tx.candidateComment.count({ where: { ...where, reviewLinkId } }),
    );
    await tx.candidateComment.createMany({
      data: {
        workspaceId,
        flowId,
        assetId,
        reviewLinkId,
        author,
        by: 'client',
        text,
        textKey: searchKey(text),
        approves,
        sha256: asset.sha256,
        unread: true,
      },
    });
    return true;
  });
  if (!isNew) return;
  events.publish(workspaceId, { type: 'candidate', flowId });
  events.publish(workspaceId, {
    type: 'review',
    flowId,
    reply: { author, approves, picture: `${title}, option ${number}` },
  });
}
