import type { AssetServices, FileStore } from '@/lib/assets/file-store';
import { defineOperation } from '@/lib/platform/define-operation';
import { sha256 } from '@/lib/platform/ids';
import { messageOf } from '@/lib/rules/errors';
import type { Asset } from '@/prisma/client/client';
import { auditLedgerContract, type AuditResult } from './audit.contract';
import { CHECKS } from './checks';

type Violation = AuditResult['violations'][number];
type Audited = Pick<AssetServices, 'db' | 'fileStore'>;

const MAX_VIOLATIONS_PER_CHECK = 100;
const ASSETS_PER_READ = 500;
/** The checks read whole tables, so they may take far longer than any other transaction. */
const SNAPSHOT_TIMEOUT_MS = 3_600_000;

function checkRows({ db }: Audited): Promise<Violation[]> {
  return db.$transaction(
    async (tx) => {
      const violations: Violation[] = [];
      for (const [check, sql] of Object.entries(CHECKS)) {
        const query = `SELECT id::text, message FROM (${sql}) AS found (id, message) LIMIT ${MAX_VIOLATIONS_PER_CHECK}`;
        const rows = await tx.$queryRawUnsafe<Omit<Violation, 'check'>[]>(query);
        violations.push(...rows.map((row) => ({ check, ...row })));
      }
      return violations;
    },
    { isolationLevel: 'RepeatableRead', timeout: SNAPSHOT_TIMEOUT_MS },
  );
}

async function faultOfFile(fileStore: FileStore, asset: Asset): Promise<string | undefined> {
  try {
    const bytes = await fileStore.get(asset);
    if (!bytes) return 'Its file is missing.';
    return sha256(bytes) === asset.sha256 ? undefined : 'Its file does not match its SHA-256.';
  } catch (error) {
    return `Its file cannot be read: ${messageOf(error)}`;
  }
}

/** Outside the snapshot, which is sound because a file is written before its row and never changed. */
async function checkFiles({ db, fileStore }: Audited): Promise<Violation[]> {
  const violations: Violation[] = [];
  for (let after = ''; violations.length < MAX_VIOLATIONS_PER_CHECK;) {
    const assets = await db.asset.findMany({
      where: { id: { gt: after }, collectedAt: null },
      orderBy: { id: 'asc' },
      take: ASSETS_PER_READ,
    });
    if (assets.length === 0) break;
    for (const asset of assets) {
      const message = await faultOfFile(fileStore, asset);
      // It may have been collected since it was listed.
      if (message && (await db.asset.count({ where: { id: asset.id, collectedAt: null } })) > 0)
        violations.push({ check: 'file_matches_checksum', id: asset.id, message });
      after = asset.id;
    }
  }
  return violations.slice(0, MAX_VIOLATIONS_PER_CHECK);
}

export async function audit(services: Audited): Promise<AuditResult> {
  const violations = [...(await checkRows(services)), ...(await checkFiles(services))];
  return { ok: violations.length === 0, checks: Object.keys(CHECKS).length + 1, violations };
}

export const auditLedger = defineOperation(auditLedgerContract, (services: AssetServices) =>
  audit(services),
);
