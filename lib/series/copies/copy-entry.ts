import { defineOperation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { findByName, freeName } from '@/lib/rules/names';
import {
  entriesOf,
  FLOW_SHAPE,
  locateEntries,
  named,
  type Entry,
  type ListShape,
} from '@/lib/rules/patches/document-shape';
import { LIST_OF } from '@/lib/rules/placement';
import { commitFlow } from '../commit-flow';
import { lockFlow, readFlow } from '../read-flow';
import { validateFlow } from '../validate-flow';
import { writeVersion } from '../write-version';
import { copyCandidates } from './copy-candidates';
import { copyEntryContract } from './copy-entry.contract';

/** The other series may be a duplicate, which holds the same ids. */
function withNewIds(shape: ListShape, entry: Entry, newIds: Map<string, string>): Entry {
  const id = newId(shape.noun);
  newIds.set(entry.id, id);
  const lists = Object.entries(shape.lists).map(([list, inner]) => [
    list,
    entriesOf(entry, list).map((one) => withNewIds(inner, one, newIds)),
  ]);
  return { ...entry, id, ...Object.fromEntries(lists) };
}

export const copyEntry = defineOperation(
  copyEntryContract,
  async (platform: Platform, call, input) => {
    const { caller } = call;
    const flow = await commitFlow(platform, call, input, async (tx) => {
      const source = await readFlow(tx, caller, input.flowId);
      const current = await lockFlow(tx, caller, input.toFlowId);
      const { entry, list } = locateEntries(FLOW_SHAPE, source).get(input.id) ?? {};
      if (!entry || !list || !(list.shape.noun in LIST_OF)) {
        throw new AppError(
          'not_found',
          `The series has no character, location or prop ${input.id}.`,
          {
            next: 'Take ids from get_flow.',
          },
        );
      }
      if (source.flowId === current.flowId)
        throw invalidField('toFlowId', 'must be another series');

      const others = named(entriesOf(current, list.path));
      const name = input.name ?? freeName(others, entry.name ?? '');
      if (findByName(others, name))
        throw invalidField('name', `that series has a ${list.shape.noun} named "${name}" already`);
      const newIds = new Map<string, string>();
      const copy = { ...withNewIds(list.shape, entry, newIds), name, locked: false };
      const edited = { ...current, [list.path]: [...others, copy] };
      validateFlow(edited);
      const saved = await writeVersion(tx, call, current, edited);
      await copyCandidates(tx, source.flowId, saved.flowId, newIds);
      return { current, saved };
    });
    const { flowId, version } = flow;
    platform.events.publish(caller.workspaceId, { type: 'candidate', flowId });

    // A replay has only the version to go by, in which the copy ends the list of its kind.
    const list = Object.entries(FLOW_SHAPE.lists).find(([, { noun }]) => input.id.startsWith(noun));
    const { id = '', name = '' } = entriesOf(flow, list?.[0] ?? '').at(-1) ?? {};
    return { flowId, version, id, name };
  },
);
