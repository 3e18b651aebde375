import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError, invalidField } from '@/lib/platform/errors';
import type { Platform } from '@/lib/platform/platform';
import { commitFlow } from '../commit-flow';
import { FLOW_SHAPE } from '../document-shape';
import type { Flow } from '../flow.contract';
import { lockedIn, type IsLocked } from '../locks';
import { lockFlow, readVersion } from '../read-flow';
import { validateFlow } from '../validate-flow';
import { writeVersion, type Origin } from '../write-version';
import { placeOf, sumEdits } from './differences';
import { ownerIds, type Edit } from './edits';
import { findChangeSet, readChangeSets, readEditsOf } from './read-history';
import { restoreVersionContract } from './restore-version.contract';
import { undoEdits, type Left } from './undo-edits';

interface Restoration {
  document: Flow;
  origin: Origin;
  left: Left[];
}

async function goBack(tx: Queries, current: Flow, version: number): Promise<Restoration> {
  const document = { ...(await readVersion(tx, current, version)), version: current.version };
  return { document, origin: { restoredVersion: version }, left: [] };
}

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

async function undoSet(tx: Queries, current: Flow, changeSetId: string): Promise<Restoration> {
  const { versions } = findChangeSet(
    current.flowId,
    await readChangeSets(tx, current),
    changeSetId,
  );
  const [first] = versions;
  if (first.version === 1)
    throw invalidField('changeSetId', 'is the creation of the series, which cannot be undone');
  const edits = [...(await readEditsOf(tx, current, versions)).values()];

  // An agent cannot edit what is locked, so a person has approved that since.
  const isLocked = first.keyId ? lockedIn(current) : (): boolean => false;
  const free = edits.map((version) => splitEdits(version, isLocked).free);
  const { locked } = splitEdits(sumEdits(edits.toReversed()), isLocked);
  const { document, left } = undoEdits(FLOW_SHAPE, current, free);
  return {
    document,
    origin: { undoneVersion: first.version },
    left: [...locked, ...left],
  };
}

export const restoreVersion = defineOperation(
  restoreVersionContract,
  async (platform: Platform, call, input) => {
    const { flowId, version, changeSetId, baseVersion } = input;
    let outcome = { changed: false, left: [] as Left[] };
    const flow = await commitFlow(platform, call, input, async (tx) => {
      const current = await lockFlow(tx, call.caller, flowId);
      if ((version === undefined) === (changeSetId === undefined))
        throw invalidField('version', 'is required, or else a changeSetId, but not both');
      if (baseVersion !== undefined && baseVersion !== current.version) {
        throw new AppError(
          'version_conflict',
          `The series is at version ${current.version}, not ${baseVersion}. Nothing was restored.`,
          { currentVersion: current.version, next: 'Call list_versions, and decide afresh.' },
        );
      }
      const { document, origin, left } = changeSetId
        ? await undoSet(tx, current, changeSetId)
        : await goBack(tx, current, version ?? current.version);
      validateFlow(document);
      const saved = await writeVersion(tx, call, current, document, origin);
      outcome = { changed: saved !== current, left };
      return { current, saved };
    });
    const left = outcome.left.map(({ edit, ...why }) => ({ ...placeOf(FLOW_SHAPE, edit), ...why }));
    return { flowId, version: flow.version, changed: outcome.changed, left };
  },
);
