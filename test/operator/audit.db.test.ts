import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { audit } from '@/lib/operator/audit/audit';
import { CHECKS } from '@/lib/operator/audit/checks';
import { startOpenAiDouble } from '../doubles/openai';
import { startStudio } from '../support/studio';

let app, openai, agent, image, otherWorkspaceId;

/** A studio with a job in each state that matters, at rest. */
beforeAll(async () => {
  openai = await startOpenAiDouble();
  app = await startStudio(openai.env);
  agent = await app.admin.newWorkspace();
  otherWorkspaceId = (await app.admin.newWorkspace()).workspaceId;
  await app.admin.call('set_budget', { keyId: agent.keyId, period: 'day', limitCredits: 50 });
  openai.failNext('rate_limit', undefined, 'moderation', 'dropped_socket');
  ({ image } = await agent.call('generate_image', { prompt: 'Refused once' }));
  await agent.refusal('generate_image', { prompt: 'Failed', references: [image.uri] });
  await agent.call('generate_image', { prompt: 'Ambiguous' });
  await agent.newSeries({
    characters: [{ name: 'Mara', visualDescription: 'Tall', referenceImageUri: image.uri }],
    // Text that only looks like a field.
    visualStyle: '"frameUri": "asset://img_0"',
    styleSourceImageUris: [image.uri],
  });
  const [{ jobId }] = (await agent.call('list_charges')).charges;
  await app.admin.call('refund_job', {
    job_id: jobId,
    credits: 2,
    reason: 'Blurred',
    requestId: 'refund-once',
  });
  await app.studio.dispatcher.drain();
});
afterAll(async () => {
  await openai.stop();
  await app.stop();
});

/** Damages the data behind the constraints' backs, audits it, and rolls the damage back. */
async function checksFailingAfter(statements) {
  const found = await app.db
    .$transaction(async (tx) => {
      await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
      for (const sql of statements.split(';'))
        await tx.$executeRawUnsafe(sql.replaceAll('$other', `'${otherWorkspaceId}'`));
      const db = { asset: tx.asset, $transaction: (work) => work(tx) };
      throw await audit({ db, fileStore: app.studio.fileStore });
    })
    .catch((thrown) => thrown);
  if (found instanceof Error) throw found;
  return found.violations.map(({ check }) => check);
}

const DAMAGE = [
  ['ledger_is_append_only', 'ALTER TABLE "Transfer" DISABLE TRIGGER "Transfer_append_only"'],
  [
    'transfer_is_positive',
    `ALTER TABLE "Transfer" DROP CONSTRAINT "Transfer_positive"; UPDATE "Transfer" SET credits = 0 WHERE kind = 'release'`,
  ],
  ['transfer_has_its_job', `UPDATE "Transfer" SET "workspaceId" = $other WHERE kind = 'hold'`],
  ['wallet_equals_ledger', 'UPDATE "Wallet" SET available = available + 1'],
  ['wallet_equals_ledger', 'DELETE FROM "Wallet" WHERE "workspaceId" = $other'],
  ['totals_equal_ledger', 'UPDATE "LedgerTotal" SET credits = credits + 1'],
  ['totals_equal_ledger', `UPDATE "LedgerTotal" SET provider = 'other' WHERE kind = 'capture'`],
  ['months_equal_ledger', `UPDATE "MonthlySpend" SET month = month - interval '1 year'`],
  ['months_equal_ledger', 'UPDATE "MonthlySpend" SET credits = credits + 1'],
  ['months_equal_ledger', `UPDATE "MonthlySpend" SET series = 'flow_other'`],
  [
    'wallet_is_not_negative',
    'ALTER TABLE "Wallet" DROP CONSTRAINT "Wallet_not_negative"; UPDATE "Wallet" SET held = -1',
  ],
  ['wallet_was_never_overspent', `UPDATE "Transfer" SET id = id + 1000 WHERE kind = 'grant'`],
  [
    'job_is_charged_within_its_price',
    'ALTER TABLE "Job" DROP CONSTRAINT "Job_charged_within_price"; UPDATE "Job" SET "chargedCredits" = 4 WHERE "chargedCredits" > 0',
  ],
  ['job_is_held_and_settled_once', `DELETE FROM "Transfer" WHERE kind = 'release'`],
  ['job_is_held_and_settled_once', `DELETE FROM "Transfer" WHERE kind = 'hold'`],
  ['job_is_held_and_settled_once', `UPDATE "Transfer" SET kind = 'capture' WHERE kind = 'release'`],
  ['job_is_held_and_settled_once', 'UPDATE "Job" SET "priceCredits" = 4'],
  [
    'job_is_held_and_settled_once',
    `DROP INDEX "Transfer_once_for_a_job"; INSERT INTO "Transfer" ("workspaceId", kind, credits, "jobId") SELECT "workspaceId", kind, credits, "jobId" FROM "Transfer" WHERE kind = 'capture'`,
  ],
  ['refunds_stay_within_the_charge', `UPDATE "Transfer" SET credits = 4 WHERE kind = 'refund'`],
  ['job_records_its_refunds', 'UPDATE "Job" SET "refundedCredits" = 0'],
  ['budget_period_equals_its_holds', 'UPDATE "BudgetPeriod" SET held = 0'],
  ['budget_was_never_passed', 'UPDATE "BudgetHold" SET "ceilingCredits" = 5'],
  ['job_counts_against_its_budgets', 'DELETE FROM "BudgetHold"'],
  ['job_events_are_gapless', `DELETE FROM "JobEvent" WHERE transition = 'T6'`],
  ['job_events_are_gapless', `UPDATE "Job" SET status = 'submitted' WHERE status = 'ambiguous'`],
  [
    'job_events_follow_the_table',
    `UPDATE "JobEvent" SET status = 'queued' WHERE transition = 'T9'`,
  ],
  [
    'job_is_resent_only_after_a_refusal',
    `UPDATE "JobAttempt" SET outcome = 'unknown' WHERE outcome = 'refused'`,
  ],
  ['job_has_an_attempt_for_each_claim', 'DELETE FROM "JobAttempt" WHERE number = 2'],
  ['job_is_not_overdue', `UPDATE "Job" SET "deadlineAt" = now() - interval '1 hour'`],
  ['succeeded_job_has_its_picture', 'DELETE FROM "Asset"'],
  ['receipt_resolves_in_its_workspace', 'UPDATE "Asset" SET "workspaceId" = $other'],
  ['receipt_resolves_in_its_workspace', `UPDATE "JobReference" SET sha256 = 'other'`],
  ['flow_pictures_resolve_in_their_workspace', 'UPDATE "Flow" SET "workspaceId" = $other'],
  [
    'flow_pictures_resolve_in_their_workspace',
    `UPDATE "Flow" SET document = jsonb_set(document, '{characters,0,sourceImageUris}', '["asset://img_0"]')`,
  ],
  ['flow_pictures_resolve_in_their_workspace', 'DELETE FROM "FlowAsset"'],
  ...[
    '{"shots": [{"frameUri": "asset://img_0"}]}',
    '{"shots": [{"layoutUri": "asset://img_0"}]}',
    '{"shots": [{"undeclaredUri": "asset://vid_0"}]}',
    '{"audioUri": "asset://aud_0"}',
  ].map((document) => [
    'flow_pictures_resolve_in_their_workspace',
    `INSERT INTO "Episode" ("workspaceId", "flowId", id, version, document) SELECT "workspaceId", id, 'episode_1', 0, '${document}' FROM "Flow"`,
  ]),
  [
    'erased_picture_was_deleted_and_unused',
    `UPDATE "Asset" SET "deletedAt" = now(), "collectedAt" = now(); UPDATE "JobReference" SET "jobId" = (SELECT id FROM "Job" WHERE status = 'ambiguous')`,
  ],
  ['flow_versions_are_gapless', 'UPDATE "Flow" SET version = 2'],
  [
    'episode_versions_are_gapless',
    `INSERT INTO "Episode" SELECT "workspaceId", id, 'episode_1', 1, '{}' FROM "Flow"`,
  ],
  [
    'episode_track_is_held_audio',
    `INSERT INTO "Episode" SELECT "workspaceId", "flowId", 'episode_1', 0, jsonb_build_object('audioUri', 'asset://' || "assetId") FROM "FlowAsset"`,
  ],
  [
    'request_id_names_one_work',
    `DROP INDEX "Work_workspaceId_requestId_key"; UPDATE "Work" SET "requestId" = 'the-same'`,
  ],
];

test('sound data passes', async () => {
  expect(await app.admin.call('audit_ledger')).toMatchObject({ ok: true, violations: [] });
  expect(await checksFailingAfter('SELECT 1')).toEqual([]);
});

test('every check is tried below', () => {
  expect([...new Set(DAMAGE.map(([check]) => check))]).toEqual(Object.keys(CHECKS));
});

test.each(DAMAGE)('%s finds: %s', async (check, sql) => {
  expect(await checksFailingAfter(sql)).toContain(check);
});

test.each([
  ['changed', (path) => writeFileSync(path, 'other bytes'), /does not match/],
  ['missing', (path) => rmSync(path), /missing/],
])('a %s file is found', async (_how, damage, message) => {
  const id = image.uri.slice('asset://'.length);
  const path = join(app.studio.fileStore.folder, agent.workspaceId, id);
  const original = readFileSync(path);
  damage(path);
  const result = await app.admin.call('audit_ledger');
  writeFileSync(path, original);
  expect(result).toMatchObject({
    ok: false,
    violations: [{ check: 'file_matches_checksum', id, message: expect.stringMatching(message) }],
  });
});
