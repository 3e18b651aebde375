import { existsSync } from 'node:fs';
import { audit } from '@/lib/admin/audit/audit';
import { auditLedgerContract, type AuditResult } from '@/lib/admin/audit/audit-ledger.contract';
import { ImageStore } from '@/lib/assets/image-store';
import { connect } from '@/lib/platform/database/connect';
import { FolderLockedError, StartupError } from '@/lib/platform/errors';
import type { Settings } from '@/lib/platform/settings';
import { askRunningStudio } from './command-access';

async function auditWherever(settings: Settings): Promise<AuditResult> {
  const images = new ImageStore(settings.FLOW_STUDIO_DATA_DIR);
  // An empty studio made on the spot would pass, and hide the wrong folder.
  if (!existsSync(images.idFile)) {
    throw new StartupError(
      `There is no studio in ${settings.FLOW_STUDIO_DATA_DIR}: name its data folder with --data-dir.`,
    );
  }
  try {
    const { db, close } = await connect(settings);
    return await audit({ db, images }).finally(close);
  } catch (error) {
    if (!(error instanceof FolderLockedError)) throw error;
    return auditLedgerContract.output.parse(await askRunningStudio(settings, 'audit'));
  }
}

/** Prints the violations, and returns the exit code. */
export async function runAudit(settings: Settings): Promise<number> {
  const { ok, violations, checks } = await auditWherever(settings);
  for (const { check, id, message } of violations) console.log(`${check}: ${id}: ${message}`);
  console.log(ok ? `All ${checks} checks passed.` : `Violations found: ${violations.length}.`);
  return ok ? 0 : 1;
}
