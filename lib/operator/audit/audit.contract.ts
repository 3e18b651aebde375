import { z } from 'zod';
import { defineContract } from '@/lib/platform/define-operation';

export const auditLedgerContract = defineContract({
  name: 'audit_ledger',
  title: 'Audit the installation',
  description:
    'Checks every invariant of money, jobs and history in one snapshot of all workspaces, and every stored picture against its checksum. It changes nothing, and lists at most 100 violations of each check.',
  scope: 'admin',
  input: z.strictObject({}),
  output: z.object({
    ok: z.boolean(),
    checks: z.int().describe('How many checks ran.'),
    violations: z.array(z.object({ check: z.string(), id: z.string(), message: z.string() })),
  }),
});

export type AuditResult = z.infer<typeof auditLedgerContract.output>;
