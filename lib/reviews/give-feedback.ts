import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/platform/errors';
import { MAX_COMMENTS } from '@/lib/platform/limits';
import { searchKey } from '@/lib/platform/names';
import type { Platform } from '@/lib/platform/platform';
import type { CandidateComment, ReviewLink } from '@/prisma/client/client';
import type { Feedback } from './client-review.contract';
import { deadLink, pictureAt, stillOpen } from './open-link';

/** Well under a picture's own limit, so that one link cannot silence the team or the next link. */
const MAX_REPLIES_ON_A_PICTURE = 50;
const MAX_REPLIES = 1_000;
const MAX_REPLIES_A_MINUTE = 60;

async function requireRoom(
  tx: Queries,
  reviewLinkId: string,
  onPicture: CandidateComment[],
): Promise<void> {
  const isFull =
    onPicture.length >= MAX_COMMENTS ||
    onPicture.filter((one) => one.reviewLinkId === reviewLinkId).length >=
      MAX_REPLIES_ON_A_PICTURE ||
    (await tx.candidateComment.count({ where: { reviewLinkId } })) >= MAX_REPLIES;
  if (isFull) {
    throw new AppError(
      'too_large',
      `No more replies fit: a link takes ${MAX_REPLIES_ON_A_PICTURE} on one picture and ${MAX_REPLIES} in all. Write to whoever sent it.`,
    );
  }
  const createdAt = { gt: new Date(Date.now() - 60_000) };
  if (
    (await tx.candidateComment.count({ where: { reviewLinkId, createdAt } })) >=
    MAX_REPLIES_A_MINUTE
  )
    throw new AppError(
      'rate_limited',
      'That is many replies at once. Wait a minute, then send it again.',
      { retryAfterSeconds: 60 },
    );
}

export async function giveFeedback(
  { db, events }: Platform,
  link: ReviewLink,
  { position, name: author, text, approves }: Feedback,
): Promise<void> {
  const { id: reviewLinkId, workspaceId, flowId } = link;
  const { assetId, title, number } = pictureAt(link, position);
  const isNew = await db.$transaction(async (tx) => {
    // One reply at a time keeps the limits exact, and none slips in behind a revocation.
    await tx.$executeRaw`SELECT FROM "ReviewLink" WHERE id = ${reviewLinkId} FOR NO KEY UPDATE`;
    if (!(await tx.reviewLink.findFirst({ where: { id: reviewLinkId, ...stillOpen() } })))
      throw deadLink();
    const { asset, comments } = await tx.candidate.findUniqueOrThrow({
      where: { flowId_assetId: { flowId, assetId } },
      include: { asset: true, comments: { orderBy: { id: 'asc' } } },
    });
    // The same again is a reply whose answer was lost.
    const last = comments.findLast(
      (one) => one.reviewLinkId === reviewLinkId && one.author === author,
    );
    if (last?.text === text && last.approves === approves) return false;
    await requireRoom(tx, reviewLinkId, comments);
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
