import { AppError } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import type { ReviewLink } from '@/prisma/client/client';
import type { ShotFeedback } from './client-review.contract';
import { decideReply } from './decide-reply';
import { readReel } from './episode-review';
import { deadLink } from './open-link';
import { lockOpenLink, MAX_REPLIES_ON_A_PICTURE, requireRoomForReply } from './reply-limits';

export async function commentOnShot(
  { db, events }: Platform,
  link: ReviewLink,
  { shotId, frameUri, ...words }: ShotFeedback,
): Promise<void> {
  const shown = await readReel(db, link);
  if (!shown) throw deadLink();
  const shot = shown.reel.shots.find(({ id }) => id === shotId);
  if (!shot) throw new AppError('not_found', 'This shot is no longer in the episode.');
  // Nobody must be on record for a frame that they have not seen.
  if (shot.frameUri !== frameUri)
    throw new AppError('version_conflict', "This shot's frame has just changed.", {
      next: 'Look at it again, then send your reply.',
    });

  const reviewLinkId = link.id;
  const isNew = await db.$transaction(async (tx) => {
    await lockOpenLink(tx, link);
    const onShot = await tx.shotComment.findMany({
      where: { reviewLinkId, shotId },
      orderBy: { id: 'asc' },
    });
    const onFrame = onShot.filter((one) => one.frameUri === frameUri);
    const { added, withdrawn } = decideReply(onFrame, words);
    if (added.length === 0) return false;
    await requireRoomForReply(onShot.length >= MAX_REPLIES_ON_A_PICTURE, (where) =>
      tx.shotComment.count({ where: { ...where, reviewLinkId } }),
    );
    for (const { id, ...data } of withdrawn)
      await tx.shotComment.updateMany({ where: { id }, data });
    await tx.shotComment.createMany({
      data: added.map((reply) => ({
        ...reply,
        reviewLinkId,
        shotId,
        shotNumber: shot.number,
        frameUri,
      })),
    });
    return true;
  });
  if (!isNew) return;
  const { name: author, approves } = words;
  const reply = { author, approves, picture: `${shown.episode}, shot ${shot.number}` };
  events.publish(link.workspaceId, { type: 'review', flowId: link.flowId, reply });
}
