import type { z } from 'zod';
import type { Queries } from '@/lib/platform/database/connection';
import { AppError, invalidField } from '@/lib/platform/errors';
import type { IsLocked } from '../locks';
import type { Origin } from '../write-version';
import { sumEdits } from './differences';
import { ownerIds, type Edit } from './edits';
import { findChangeSet, readChangeSets, readEditsOf } from './read-history';
import { readVersion, shapeOf, type Versioned } from './read-version';
import type { restoreVersionContract } from './restore-version.contract';
import { undoEdits, type Left } from './undo-edits';

export type RestoreInput = z.output<typeof restoreVersionContract.input>;

export interface Restoration<Document> {
  document: Document;
  origin: Origin;
  left: Left[];
}

const NOTHING_IS_LOCKED: IsLocked = () => false;

function splitEdits(edits: Edit[], isLocked: IsLocked): { free: Edit[]; locked: Left[] } {
  const locked: Left[] = [];
  const free = edits.flatMap((edit) => {
    const holds = (field?: string): boolean => {
      const isHeld = [edit.id, ...ownerIds(edit.path)].some((id) => isLocked(id, field));
      if (isHeld) locked.push({ edit, field, reason: 'locked' });
      return isHeld;
    };
    if (edit.id) return holds() ? [] : edit;
    const fields = Object.entries(edit.fields).filter(([field]) => !holds(field));
    return { ...edit, fields: Object.fromEntries(fields) };
  });
  return { free, locked };
}

async function undoSet<Document extends Versioned>(
  tx: Queries,
  current: Document,
  changeSetId: string,
  approved: IsLocked,
): Promise<Restoration<Document>> {
  const shape = shapeOf(current);
  const { versions } = findChangeSet(current, await readChangeSets(tx, current), changeSetId);
  const [first] = versions;
  if (first.version === 1)
    throw invalidField(
      'changeSetId',
      `is the creation of the ${shape.noun}, which cannot be undone`,
    );
  const edits = [...(await readEditsOf(tx, current, versions)).values()];

  // An agent cannot edit what is locked, so a person has approved that since.
  const isLocked = first.keyId ? approved : NOTHING_IS_LOCKED;
  const free = edits.map((version) => splitEdits(version, isLocked).free);
  const { locked } = splitEdits(sumEdits(edits.toReversed()), isLocked);
  const { document, left } = undoEdits(shape, current, free);
  return { document, origin: { undoneVersion: first.version }, left: [...locked, ...left] };
}

/** A flow or an episode as a restore or an undo leaves it, not yet stored. */
export async function restorationOf<Document extends Versioned>(
  tx: Queries,
  current: Document,
  { version, changeSetId, baseVersion }: RestoreInput,
  approved = NOTHING_IS_LOCKED,
): Promise<Restoration<Document>> {
  if ((version === undefined) === (changeSetId === undefined))
    throw invalidField('version', 'is required, or else a changeSetId, but not both');
  if (baseVersion !== undefined && baseVersion !== current.version) {
    throw new AppError(
      'version_conflict',
      `The ${shapeOf(current).noun} is at version ${current.version}, not ${baseVersion}. Nothing was restored.`,
      { currentVersion: current.version, next: 'Call list_versions, and decide afresh.' },
    );
  }
  if (changeSetId) return undoSet(tx, current, changeSetId, approved);
  const earlier = await readVersion(tx, current, version ?? current.version);
  const document = { ...earlier, version: current.version };
  return { document, origin: { restoredVersion: version }, left: [] };
}
