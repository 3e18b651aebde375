import { refuseArchived } from '@/lib/accounts/refuse-archived';
import { readOptions, starredOf, titleOf } from '@/lib/generation/candidates/shortlist';
import { within } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { newId, newSecret, sha256 } from '@/lib/platform/ids';
import { readPage } from '@/lib/platform/paging';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { designsOf } from '@/lib/rules/looks';
import { loadEpisode } from '@/lib/series/episodes/load-episode';
import type { Flow } from '@/lib/series/flow.contract';
import { readFlow, viewFlow } from '@/lib/series/read-flow';
import type { ReviewLink } from '@/prisma/client/client';
import { picturesOf, type FrozenPicture } from './open-link';
import {
  createReviewLinkContract,
  listReviewLinksContract,
  revokeReviewLinkContract,
  type ReviewLinkSummary,
} from './review-links.contract';

/** More pictures than this are too many for one page on a phone. */
const MAX_PICTURES = 200;
const DAY_MS = 24 * 3600_000;

function presentLink(flow: Flow, link: ReviewLink, replyCount: number): ReviewLinkSummary {
  const status = link.revokedAt ? 'revoked' : link.expiresAt > new Date() ? 'open' : 'expired';
  const hasNothingToShow =
    flow.archived || flow.removedEpisodes?.some(({ episodeId }) => episodeId === link.episodeId);
  return {
    linkId: link.id,
    title: link.title,
    status,
    paused: (status === 'open' && hasNothingToShow) || undefined,
    episodeId: link.episodeId ?? undefined,
    pictureCount: picturesOf(link).length,
    replyCount,
    createdAt: link.createdAt.toISOString(),
    expiresAt: link.expiresAt.toISOString(),
  };
}

async function freezeShortlist(
  db: Queries,
  flow: Flow,
  subjectIds?: string[],
): Promise<FrozenPicture[]> {
  const known = new Set(designsOf(flow).map(({ id }) => id));
  const unknown = subjectIds?.find((id) => !known.has(id));
  if (unknown) throw new AppError('not_found', `The series has nothing with the id ${unknown}.`);
  const pictures: FrozenPicture[] = starredOf(await readOptions(db, flow))
    .filter(({ look }) => subjectIds?.includes(look.design.id) ?? true)
    .flatMap(({ look, options }) =>
      options.map(({ asset, number }) => ({
        assetId: asset.id,
        title: titleOf(look.subject),
        number,
        ratio: asset.width / asset.height,
      })),
    );
  if (pictures.length === 0)
    throw invalidField('', 'Nothing is starred there. Star the candidates to show first.');
  if (pictures.length > MAX_PICTURES)
    throw new AppError(
      'too_large',
      `${pictures.length} pictures are starred, and a link shows at most ${MAX_PICTURES}. Choose fewer subjects.`,
    );
  return pictures;
}

export const createReviewLink = defineOperation(
  createReviewLinkContract,
  async ({ db, url, events }: Platform, { caller }, input) => {
    const { flowId, title, subjectIds, episodeId, days } = input;
    const flow = await readFlow(db, caller, flowId);
    await refuseArchived(db, [flowId]);
    if (episodeId && subjectIds) throw invalidField('subjectIds', 'cannot be given with episodeId');
    if (episodeId) await loadEpisode(db, flow, episodeId);
    const pictures = episodeId ? [] : await freezeShortlist(db, flow, subjectIds);

    const token = newSecret();
    const { workspaceId, userId } = caller;
    const link = await db.reviewLink.create({
      data: {
        id: newId('review'),
        workspaceId,
        flowId,
        title,
        pictures,
        episodeId,
        tokenHash: sha256(token),
        createdById: userId,
        expiresAt: new Date(Date.now() + days * DAY_MS),
      },
    });
    events.publish(workspaceId, { type: 'review', flowId });
    return { ...presentLink(flow, link, 0), reviewUrl: `${url}/review/${token}` };
  },
);

export const listReviewLinks = defineOperation(
  listReviewLinksContract,
  async ({ db }: Platform, { caller }, input) => {
    const flow = await viewFlow(db, input.flowId, caller);
    const { rows, nextCursor } = await readPage(input, 'id', (page) =>
      db.reviewLink.findMany({
        ...page,
        where: { ...page.where, flowId: flow.flowId },
        include: { _count: { select: { comments: true, shotComments: true } } },
      }),
    );
    return {
      links: rows.map((row) =>
        presentLink(flow, row, row._count.comments + row._count.shotComments),
      ),
      nextCursor,
    };
  },
);

export const revokeReviewLink = defineOperation(
  revokeReviewLinkContract,
  async ({ db, events }: Platform, { caller }, { linkId }) => {
    const link = await db.reviewLink.findFirst({ where: { ...within(caller), id: linkId } });
    if (!link) throw new AppError('not_found', `There is no review link ${linkId}.`);
    await db.reviewLink.updateMany({
      where: { id: linkId, revokedAt: null },
      data: { revokedAt: new Date() },
    });
    events.publish(caller.workspaceId, { type: 'review', flowId: link.flowId });
    return { linkId };
  },
);
