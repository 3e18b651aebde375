import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { Call } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { admitBatch } from './admit-batch';
import { readBatch } from './read-batch';
import {
  runImageBatchContract,
  submitImageBatchContract,
  type Batch,
  type BatchInput,
} from './run-image-batch.contract';

async function run(
  services: PurchaseServices,
  call: Call,
  operation: string,
  input: BatchInput & { waitSeconds?: number },
): Promise<Batch> {
  const boughtIds = await admitBatch(services, call.caller, operation, input);
  return readBatch(services, call, {
    ...input,
    taskIds: input.tasks.map(({ task_id }) => task_id),
    boughtIds,
  });
}

export const runImageBatch = defineOperation(
  runImageBatchContract,
  (services: PurchaseServices, call, input) =>
    run(services, call, runImageBatchContract.name, input),
);

export const submitImageBatch = defineOperation(
  submitImageBatchContract,
  (services: PurchaseServices, call, input) =>
    run(services, call, submitImageBatchContract.name, { ...input, waitSeconds: 0 }),
);
