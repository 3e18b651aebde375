import type { Queries } from '@/lib/platform/database/connection';
import { AppError } from '@/lib/rules/errors';
import type { ReviewLink } from '@/prisma/client/client';
import { deadLink, stillOpen } from './open-link';

/** Well under a picture's own limit, so that one link cannot silence the team or the next link. */
export const MAX_REPLIES_ON_A_PICTURE = 50;
const MAX_REPLIES = 1_000;
const MAX_REPLIES_A_MINUTE = 60;

/** One reply at a time keeps the limits exact, and none slips in behind a revocation. */
export async function lockOpenLink(tx: Queries, { id }: ReviewLink): Promise<void> {
  await tx.$executeRaw`SELECT FROM "ReviewLink" WHERE id = ${id} FOR NO KEY UPDATE`;
  if (!(await tx.reviewLink.findFirst({ where: { id, ...stillOpen() } }))) throw deadLink();
}

/** `count` counts the link's replies that match. */
export async function requireRoomForReply(
  isPictureFull: boolean,
  count: (where: { createdAt?: { gt: Date } }) => Promise<number>,
): Promise<void> {
  if (isPictureFull || (await count({})) >= MAX_REPLIES) {
    throw new AppError(
      'too_large',
      `No more replies fit: a link takes ${MAX_REPLIES_ON_A_PICTURE} on one picture and ${MAX_REPLIES} in all. Write to whoever sent it.`,
    );
  }
  if ((await count({ createdAt: { gt: new Date(Date.now() - 60_000) } })) >= MAX_REPLIES_A_MINUTE)
    throw new AppError(
      'rate_limited',
      'That is many replies at once. Wait a minute, then send it again.',
      { retryAfterSeconds: 60 },
    );
}
