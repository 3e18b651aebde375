import { requireAssets } from '@/lib/assets/assets';
import type { Purchase } from '@/lib/jobs/admit/purchase';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { chooseModel, type Catalog } from '@/lib/providers/catalog/catalog';
import type { PictureModel } from '@/lib/providers/catalog/model.contract';
import { TO_EDIT, type Reference } from '@/lib/rules/drawing';
import { invalidField } from '@/lib/rules/errors';
import type { Placement } from '@/lib/rules/placement';
import { placementOf } from '@/lib/series/candidate-rows';
import type { Flow } from '@/lib/series/flow.contract';
import { readFlow } from '@/lib/series/read-flow';
import type { Asset } from '@/prisma/client/client';
import { requireUnlockedFor } from '../find-look';
import { slotFinder } from '../find-slot';
import { nearestRatio } from '../nearest-ratio';

/** A picture asked for in the caller's own words. */
export interface PictureRequest {
  prompt: string;
  /** The first of `pictures` is the one to change. */
  edit: boolean;
  pictures: string[];
  mask?: string;
  model?: string;
  aspectRatio?: string;
  size?: string;
  seriesId?: string;
}

const DEFAULT_RATIO = '1:1';
const DEFAULT_SIZE = '1024x1024';

/** The request without arguments at their defaults, so that spelling one out is still a replay. */
export function withoutDefaults(request: PictureRequest): PictureRequest {
  if (request.edit || request.seriesId) return request;
  const { aspectRatio = DEFAULT_RATIO, size = DEFAULT_SIZE } = request;
  const usual = aspectRatio === DEFAULT_RATIO && size === DEFAULT_SIZE;
  return usual ? { ...request, aspectRatio: undefined, size: undefined } : request;
}

function ratioOfSize(model: PictureModel, { size, aspectRatio }: PictureRequest): string {
  const ratio = Object.keys(model.sizes).find(
    (one) => model.sizes[one] === size && one === (aspectRatio ?? one),
  );
  if (ratio) return ratio;
  const offered = Object.entries(model.sizes).map(([one, pixels]) => `${pixels} (${one})`);
  throw invalidField('size', `${model.id} draws only ${offered.join(', ')}`);
}

/** The series that a picture is bought for, and for an edit of a candidate, its subject. */
async function placeInSeries(
  tx: Queries,
  caller: Caller,
  seriesId: string | undefined,
  edited: Asset | undefined,
): Promise<{ flow?: Flow; placement?: Placement }> {
  const flowId = seriesId ?? edited?.flowId;
  if (!flowId) return {};
  const flow = await readFlow(tx, caller, flowId);
  const row = edited && (await tx.candidate.findFirst({ where: { flowId, assetId: edited.id } }));
  if (row) {
    const placement = placementOf(row);
    const slot = (await slotFinder(tx, flow, [placement]))(placement);
    if (slot) requireUnlockedFor(caller, slot.design);
    return { flow, placement: { ...placement, subject: (slot ?? placement).subject } };
  }
  // A restricted key sees another series' picture only because its own series names it.
  if (edited?.flowId && edited.flowId !== flowId && !caller.flowId) {
    throw invalidField(
      'seriesId',
      `the picture belongs to the series ${edited.flowId}, and so does its edit`,
    );
  }
  return { flow };
}

/** The series that each picture was made for, or else those that hold it, in the pictures' order. */
async function seriesUsedBy(
  tx: Queries,
  references: { asset: Asset }[],
): Promise<{ id: string; archivedAt: Date | null }[]> {
  if (references.length === 0) return [];
  const loose = references.flatMap(({ asset }) => (asset.flowId ? [] : asset.id));
  const holders = await tx.flowAsset.findMany({
    where: { assetId: { in: loose } },
    orderBy: { flowId: 'asc' },
  });
  const ids = references.flatMap(
    ({ asset }) =>
      asset.flowId ?? holders.flatMap((one) => (one.assetId === asset.id ? one.flowId : [])),
  );
  const flows = await tx.flow.findMany({
    where: { id: { in: ids } },
    select: { id: true, archivedAt: true },
  });
  return flows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

function checkMask(mask: Asset, picture: Asset): void {
  if (
    mask.mimeType === 'image/png' &&
    mask.width === picture.width &&
    mask.height === picture.height
  )
    return;
  throw invalidField(
    'mask',
    `must be a PNG of the picture's size, ${picture.width}x${picture.height}`,
  );
}

export async function picturePurchase(
  tx: Queries,
  caller: Caller,
  catalog: Catalog,
  request: PictureRequest,
): Promise<Purchase> {
  const { prompt, edit, pictures, mask } = request;
  const references = await requireAssets(tx, caller, [
    ...pictures.map((uri, index): Reference =>
      edit && index === 0
        ? { uri, label: TO_EDIT, role: 'edit' }
        : { uri, label: `Reference ${edit ? index : index + 1}` },
    ),
    ...(mask ? [{ uri: mask, label: 'Mask', role: 'mask' } as const] : []),
  ]);
  const edited = edit ? references[0]?.asset : undefined;
  const maskAsset = mask ? references.at(-1)?.asset : undefined;
  if (edited && maskAsset) checkMask(maskAsset, edited);

  const { flow, placement } = await placeInSeries(tx, caller, request.seriesId, edited);
  const model = chooseModel(catalog, 'picture', request.model ?? flow?.defaultModel);
  const aspectRatio = request.size
    ? ratioOfSize(model, request)
    : (request.aspectRatio ??
      (edited ? nearestRatio(model, edited.width / edited.height) : flow?.aspectRatio) ??
      DEFAULT_RATIO);
  const used = request.seriesId ? [] : await seriesUsedBy(tx, references);
  return {
    flowId: flow?.flowId ?? used.find(({ archivedAt }) => !archivedAt)?.id,
    alsoCountsAgainst: used.map(({ id }) => id),
    references,
    order: { model, prompt, aspectRatio, placement, masked: mask ? true : undefined },
  };
}
