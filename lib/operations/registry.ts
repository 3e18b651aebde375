import { createApiKey } from '@/lib/accounts/create-api-key';
import { listApiKeys } from '@/lib/accounts/list-api-keys';
import { createWorkspace } from '@/lib/admin/create-workspace';
import { grantCredits } from '@/lib/admin/grant-credits';
import { revokeApiKey } from '@/lib/admin/revoke-api-key';
import { getBalance } from '@/lib/credits/get-balance';
import { addSampleSeries } from '@/lib/flows/add-sample-series';
import { getFlow } from '@/lib/flows/get-flow';
import { listFlows } from '@/lib/flows/list-flows';
import { saveFlow } from '@/lib/flows/save-flow';
import { createCharacterReference } from '@/lib/generation/create-character-reference';
import { getJobStatus } from '@/lib/generation/get-job-status';
import { listCandidates } from '@/lib/generation/list-candidates';
import type { Operation } from '@/lib/platform/define-operation';
import { listModels } from '@/lib/providers/list-models';
import type { Studio } from './studio';

const operations = [
  listFlows,
  getFlow,
  saveFlow,
  addSampleSeries,
  listModels,
  createCharacterReference,
  getJobStatus,
  listCandidates,
  getBalance,
  grantCredits,
  createWorkspace,
  createApiKey,
  listApiKeys,
  revokeApiKey,
] as const;

/** Every operation, in the order of the tool list and the reference. */
export const registry: readonly Operation<Studio>[] = operations;

export type Contracts = (typeof operations)[number]['contract'];
