import type { Queries } from '@/lib/platform/database/connection';
import { sha256 } from '@/lib/platform/ids';
import { AppError } from '@/lib/rules/errors';
import { presentReply } from '@/lib/series/approvals/shot-replies';
import type { Prisma, ReviewLink } from '@/prisma/client/client';
import type { ClientReview } from './client-review.contract';

export type FrozenPicture = { assetId: string; title: string; number: number; ratio: number };

export function picturesOf(link: ReviewLink): FrozenPicture[] {
  return link.pictures as FrozenPicture[];
}

export function pictureAt(link: ReviewLink, position: number): FrozenPicture {
  const picture = picturesOf(link)[position];
  if (!picture) throw new AppError('not_found', 'This review has no such picture.');
  return picture;
}

export function pictureGone(): AppError {
  return new AppError('not_found', 'This picture is no longer there.');
}

/** An archived series takes no replies, so its links do not work until it is restored. */
export function stillOpen(): Prisma.ReviewLinkWhereInput {
  return { revokedAt: null, expiresAt: { gt: new Date() }, flow: { archivedAt: null } };
}

export function findOpenLink(db: Queries, token: string): Promise<ReviewLink | null> {
  return db.reviewLink.findFirst({ where: { tokenHash: sha256(token), ...stillOpen() } });
}

/** The same error as for a link that never existed, so that nothing can be learnt from it. */
export function deadLink(): AppError {
  return new AppError('not_found', 'This review link has expired or was withdrawn.', {
    next: 'Ask for a new one.',
  });
}

export async function presentReview(db: Queries, link: ReviewLink): Promise<ClientReview> {
  const flow = await db.flow.findUniqueOrThrow({
    where: { id: link.flowId },
    select: { name: true },
  });
  const comments = await db.candidateComment.findMany({
    where: { reviewLinkId: link.id },
    orderBy: { id: 'asc' },
  });
  const deleted = await db.asset.findMany({
    where: { id: { in: picturesOf(link).map(({ assetId }) => assetId) }, deletedAt: { not: null } },
    select: { id: true },
  });
  return {
    series: flow.name,
    title: link.title,
    expiresAt: link.expiresAt.toISOString(),
    pictures: picturesOf(link)
      .map((picture, position) => ({ ...picture, position }))
      .filter(({ assetId }) => !deleted.some(({ id }) => id === assetId))
      .map(({ assetId, title, number, ratio, position }) => ({
        position,
        title,
        number,
        ratio,
        replies: comments.filter((comment) => comment.assetId === assetId).map(presentReply),
      })),
  };
}
