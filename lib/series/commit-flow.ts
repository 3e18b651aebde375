import type { Call, AccessScope } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { AppError } from '@/lib/rules/errors';
import { blankNode, FLOW_SHAPE } from '@/lib/rules/patches/document-shape';
import { flowContentSchema, type Flow } from './flow.contract';
import { readFlow } from './read-flow';
import { saveOnce } from './save-once';
import { readVersion } from './versions/read-version';
import { announceVersion } from './write-version';

/** Version 0 of a series that is about to be created. */
export function startFlow(access: AccessScope): Flow {
  if (access.flowId) {
    throw new AppError(
      'forbidden',
      'This key is restricted to one series, and cannot create another.',
      { next: `Pass the flowId ${access.flowId}.` },
    );
  }
  return {
    flowId: newId('flow'),
    version: 0,
    ...flowContentSchema.parse(blankNode(FLOW_SHAPE)),
    episodes: [],
  };
}

/**
 * Runs `write` in a transaction, once for each requestId, and tells the open tabs. `write` returns
 * the flow as it found it, and what `writeVersion` made of it.
 */
export async function commitFlow(
  platform: Platform,
  { caller }: Call,
  input: { requestId?: string },
  write: (tx: Queries) => Promise<{ current: Flow; saved: Flow }>,
): Promise<Flow> {
  const { current, saved } = await saveOnce(platform.db, caller, input, {
    write,
    record: (written) => written.saved,
    async replay(tx, { flowId, version }) {
      const flow = await readVersion(tx, await readFlow(tx, caller, flowId), version);
      return { current: flow, saved: flow };
    },
  });
  if (saved !== current) announceVersion(platform, caller, saved, current);
  return saved;
}
