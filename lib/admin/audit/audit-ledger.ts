import type { AssetServices } from '@/lib/assets/image-store';
import { defineOperation } from '@/lib/platform/define-operation';
import { audit } from './audit';
import { auditLedgerContract } from './audit-ledger.contract';

export const auditLedger = defineOperation(auditLedgerContract, (services: AssetServices) =>
  audit(services),
);
