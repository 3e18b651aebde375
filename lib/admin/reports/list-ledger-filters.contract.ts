import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';
import { dimensionSchema, groupSchema, scopeInput } from './report.contract';

export const listLedgerFiltersContract = defineContract({
  name: 'list_ledger_filters',
  title: "List the ledger's filters",
  description: 'Lists the members, keys, series, models and providers that have jobs, by name.',
  scope: 'admin',
  input: z.strictObject({ workspaceId: scopeInput.workspaceId }),
  output: z.object({ choices: z.array(groupSchema.extend({ dimension: dimensionSchema })) }),
});
