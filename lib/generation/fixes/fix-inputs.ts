import { assetIdOf } from '@/lib/assets/assets';
import type { Queries } from '@/lib/platform/database/connection';
import { TO_EDIT, TO_FIX } from '@/lib/rules/drawing';
import type { Look } from '@/lib/rules/looks';
import type { Placement } from '@/lib/rules/placement';
import { byNameOrAlias } from '@/lib/series/find-entry';
import type { Flow } from '@/lib/series/flow.contract';
import { splitFramePrompt } from '@/lib/sketch/read/frame-prompt';
import { RECEIPT_DETAILS, receiptOf } from '../candidates/receipt';
import { isFrame, type Frame, type Slot } from '../frames/frame';
import { inputsOf } from '../outdated';
import { modelsOf } from './fix-brief';

type Inputs = NonNullable<Placement['inputs']>;

/** What a picture of the series was drawn from, as a candidate of that subject. */
export type DrawnFrom = (uri: string, subjectId: string) => Placement['inputs'];

/** An archive's receipts are not trusted to be free of loops. */
const MAX_EDITS_FOLLOWED = 50;

/** The prompt that first drew a picture, before any refinement or fix. */
async function firstPrompt(db: Queries, id: string, edits = 0): Promise<string> {
  const asset = await db.asset.findUnique({ where: { id }, include: RECEIPT_DETAILS });
  const receipt = asset ? receiptOf(asset) : undefined;
  const [first] = receipt?.references ?? [];
  if (!first || ![TO_EDIT, TO_FIX].includes(first.label)) return receipt?.prompt ?? '';
  return first.assetId && edits < MAX_EDITS_FOLLOWED
    ? firstPrompt(db, first.assetId, edits + 1)
    : '';
}

/** Whether people have joined or left the shot since. A name that nobody has now was renamed. */
async function hasOtherCast(db: Queries, flow: Flow, frame: Frame, uri: string): Promise<boolean> {
  const drawn = splitFramePrompt(await firstPrompt(db, assetIdOf(uri)))?.cast;
  if (!drawn) return false;
  const ids = frame.staging.cast.map(({ entry }) => entry.id);
  const find = byNameOrAlias(flow.characters);
  const hasLeft = (id: string | undefined): boolean => id !== undefined && !ids.includes(id);
  return drawn.length !== ids.length || drawn.some(({ name }) => hasLeft(find(name)?.id));
}

function lookInputs(flow: Flow, look: Look, uri: string, drawnFrom: DrawnFrom): Inputs {
  const today = inputsOf(flow, look);
  const { face, dressed } = modelsOf(flow, look, uri);
  // The fix shows what its references show, which may be an earlier description.
  const takenFrom = (kept: string, ...keys: (keyof typeof today)[]): [string, string][] =>
    keys.map((key) => [key, drawnFrom(kept, look.subject.id)?.[key] ?? today[key] ?? '']);
  return Object.fromEntries([
    ...Object.entries(drawnFrom(uri, look.subject.id) ?? {}),
    ...takenFrom(face, 'description', 'sources'),
    ...takenFrom(dressed, 'outfit'),
    ...takenFrom('', 'base'),
  ]);
}

/**
 * What a fix counts as drawn from. It redraws the characters and keeps all else, so it is current
 * in their looks, and as outdated as the picture that it edits in the action, the place and the style.
 */
export async function fixInputs(
  db: Queries,
  flow: Flow,
  { slot, uri }: { slot: Slot; uri: string },
  drawnFrom: DrawnFrom,
): Promise<Inputs> {
  if (!isFrame(slot)) return lookInputs(flow, slot, uri, drawnFrom);
  const before = drawnFrom(uri, slot.subject.id) ?? {};
  const { cast = '' } = inputsOf(flow, slot);
  const isRecast = (before.cast ?? cast) !== cast && (await hasOtherCast(db, flow, slot, uri));
  return isRecast ? before : { ...before, cast };
}
