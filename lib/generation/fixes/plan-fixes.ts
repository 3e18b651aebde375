import { assetIdOf, assetsWithin, deletedPicture, noSuchPicture } from '@/lib/assets/assets';
import type { Subject } from '@/lib/assets/image.contract';
import { inOtherRoles } from '@/lib/jobs/admit/purchase';
import type { Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { inSlices } from '@/lib/platform/then-rest';
import type { PictureModel } from '@/lib/providers/catalog/model.contract';
import { withWishes, type Brief, type Wishes } from '@/lib/rules/drawing';
import { AppError, asRefusal } from '@/lib/rules/errors';
import { inWords } from '@/lib/rules/list-in-words';
import { lookFinder } from '@/lib/rules/looks';
import type { Placement } from '@/lib/rules/placement';
import { placementOf } from '@/lib/series/candidate-rows';
import type { Flow } from '@/lib/series/flow.contract';
import type { Asset, Candidate } from '@/prisma/client/client';
import { requireUnlockedFor } from '../find-look';
import { findSlot, framesById } from '../find-slot';
import { isFrame, type Slot } from '../frames/frame';
import { readLikeness } from '../likeness/read-likeness';
import type { Drawing } from '../look-purchase';
import { nearestRatio } from '../nearest-ratio';
import { fixBrief } from './fix-brief';
import { fixInputs } from './fix-inputs';

/** A candidate of that subject, or its kept picture. */
export interface PictureToFix {
  uri: string;
  subject: Subject;
}

/** All that is settled about a fix before a model is chosen. */
export interface Fix {
  slot: Slot;
  brief: Brief;
  placement: Placement;
  /** The width of the picture over its height. */
  ratio: number;
}

function cannotFix(message: string, next: string): AppError {
  const fields = [{ path: 'fix', message }];
  return new AppError('invalid_input', message, { fields, next: `${next} Nothing was bought.` });
}

/** A character that is named with no outfit and no view stands for whichever look the picture has. */
function requireOwner(flow: Flow, named: Slot, picture: PictureToFix, row?: Candidate): Slot {
  const place = row && placementOf(row);
  const isSameSubject = place?.subject.id === named.subject.id;
  if (named.keptUri === picture.uri || (isSameSubject && place.variant === named.variant))
    return named;
  const { outfit, view } = picture.subject;
  const own = isSameSubject && !outfit && !view && lookFinder(flow)(place);
  if (own) return own;
  const wanted = isSameSubject ? 'that outfit and view' : named.subject.name;
  throw cannotFix(
    `This picture is no candidate of ${wanted}.`,
    'Take its image.uri and its subject from list_candidates.',
  );
}

function noReference(slot: Slot, uri: string): AppError {
  const keepOne = 'Keep a reference with review_candidates, then call again.';
  if (!isFrame(slot)) {
    const { name, referenceImageUri } = slot.design;
    return referenceImageUri === uri
      ? cannotFix(`This is the kept reference of ${name}, so it is the model.`, 'Use edit_image.')
      : cannotFix(`${name} has no kept reference to fix it by.`, keepOne);
  }
  const { cast } = slot.staging;
  const names = inWords(cast.map(({ entry }) => entry.name));
  if (cast.length === 0)
    return cannotFix(`Nobody is in ${slot.subject.name}.`, 'Set its cast with save_episode.');
  return cannotFix(`There is no kept reference of ${names} to fix it by.`, keepOne);
}

/** For each picture, its fix or why it can have none. An id that names nothing refuses them all. */
export async function planFixes(
  db: Queries,
  caller: Caller,
  flow: Flow,
  pictures: PictureToFix[],
): Promise<(Fix | AppError)[]> {
  const episodeIds = pictures.flatMap(({ subject }) => subject.episodeId ?? []);
  const frames = await framesById(db, flow, episodeIds);
  const slots: Slot[] = [];
  for (const { subject } of pictures) {
    const frame = subject.kind === 'shot' ? frames.get(subject.id ?? '') : undefined;
    slots.push(frame ?? (await findSlot(db, flow, subject)));
  }

  const ids = pictures.map(({ uri }) => assetIdOf(uri));
  const assets = await db.asset.findMany({ where: { ...assetsWithin(caller), id: { in: ids } } });
  const keptIds = slots
    .flatMap((slot) => (isFrame(slot) ? [] : [slot.design, ...(slot.design.outfits ?? [])]))
    .map(({ referenceImageUri }) => assetIdOf(referenceImageUri));
  const rows = await db.candidate.findMany({
    where: { flowId: flow.flowId, assetId: { in: [...new Set([...ids, ...keptIds])] } },
  });
  const rowOf = (uri: string): Candidate | undefined =>
    rows.find(({ assetId }) => assetId === assetIdOf(uri));
  function drawnFrom(uri: string, subjectId: string): Placement['inputs'] {
    const row = rowOf(uri);
    return row?.subjectId === subjectId ? placementOf(row).inputs : undefined;
  }

  async function plan(picture: PictureToFix, named: Slot, asset: Asset): Promise<Fix> {
    const { uri } = picture;
    if (asset.deletedAt) throw deletedPicture(asset);
    const slot = requireOwner(flow, named, picture, rowOf(uri));
    requireUnlockedFor(caller, slot.design);
    if (!isFrame(slot) && slot.subject.kind !== 'character')
      throw cannotFix('Only a frame or a character can be fixed to model.', 'Use edit_image.');
    const overrules = rowOf(uri)?.overrules;
    const [measured] = await readLikeness(db, flow, [{ assetId: asset.id, slot, overrules }]);
    const drifted = (measured?.likeness ?? []).flatMap(({ name, verdict }) =>
      verdict === 'drifted' ? name : [],
    );
    if (isFrame(slot)) await inSlices(slot.readAhead());
    const brief = fixBrief(flow, slot, uri, drifted);
    if (brief.references.length < 2) throw noReference(slot, uri);
    const { subject, variant } = slot;
    const inputs = await fixInputs(db, flow, { slot, uri }, drawnFrom);
    const placement = { subject, variant, inputs };
    return { slot, brief, placement, ratio: asset.width / asset.height };
  }

  const fixes: (Fix | AppError)[] = [];
  for (const [index, picture] of pictures.entries()) {
    const asset = assets.find(({ id }) => id === ids[index]);
    if (!asset) throw noSuchPicture(picture.uri);
    fixes.push(await plan(picture, slots[index]!, asset).catch(asRefusal));
  }
  return fixes;
}

/** Refuses a model that could not be sent every picture of the fix. */
export function fixDrawing(fix: Fix, model: PictureModel, wishes: Wishes = {}): Drawing {
  const { prompt, references } = withWishes(fix.brief, wishes);
  const next = 'Choose another model from list_models. Nothing was bought.';
  const labels = references.map(({ label }) => label);
  const [ignored] = inOtherRoles(model, references);
  if (ignored) {
    const lack = ignored.role === 'edit' ? 'edit a picture' : 'follow a character’s reference';
    throw new AppError('unsupported', `${model.label} cannot ${lack}, so it cannot fix one.`, {
      next,
    });
  }
  const { maxReferences } = model;
  if (references.length > maxReferences) {
    throw new AppError(
      'too_many_references',
      `This fix needs ${references.length} pictures, itself among them, and ${model.label} takes ${maxReferences}.`,
      { maxReferences, references: labels, next },
    );
  }
  const aspectRatio = nearestRatio(model, fix.ratio);
  return { references, order: { model, prompt, aspectRatio, placement: fix.placement } };
}
