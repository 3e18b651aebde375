import type { Caller } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { archiveFlowContract, restoreFlowContract } from './archive-flow.contract';
import type { Flow } from './flow.contract';
import { flowsWithin, readFlow } from './read-flow';
import { announceVersion } from './write-version';

async function setArchived(
  platform: Platform,
  caller: Caller,
  flowId: string,
  archived: boolean,
): Promise<Flow> {
  const { count } = await platform.db.flow.updateMany({
    where: {
      ...flowsWithin(caller),
      AND: { id: flowId },
      archivedAt: archived ? null : { not: null },
    },
    data: { archivedAt: archived ? new Date() : null },
  });
  const flow = await readFlow(platform.db, caller, flowId);
  if (count > 0) announceVersion(platform, caller, flow);
  return flow;
}

export const archiveFlow = defineOperation(
  archiveFlowContract,
  (platform: Platform, { caller }, { flowId }) => setArchived(platform, caller, flowId, true),
);

export const restoreFlow = defineOperation(
  restoreFlowContract,
  (platform: Platform, { caller }, { flowId }) => setArchived(platform, caller, flowId, false),
);
