import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { picture } from '../doubles/pictures';

/** Job 1 is the newest, so the last weeks are the same however long the history is. */
const idOf = (prefix: string, n = 'n') => `'${prefix}_' || left(md5((${n})::text), 20)`;
export const seededId = (prefix: string, n: number) =>
  `${prefix}_${createHash('md5').update(String(n)).digest('hex').slice(0, 20)}`;

const JOBS_A_DAY = 160;
const pick = (values: (string | null)[], n: string) =>
  `(ARRAY[${values.map((one) => (one ? `'${one}'` : 'NULL'))}])[1 + (${n}) % ${values.length}]`;
const buyer = (buyers, field: string, n: string) =>
  pick(
    buyers.map((one) => one[field]),
    n,
  );

/**
 * One job in fifty fails, and is retried, dismissed or, if recent, neither. One in a hundred is
 * cancelled and one refunded. One in twenty draws a character of the first series.
 */
function statements({ workspaceId, jobs, buyers, flowIds, characterIds, models, sha256 }) {
  const [ws, flow, owner] = [workspaceId, flowIds[0], buyers[0].userId].map((id) => `'${id}'`);
  return [
    `CREATE TEMP TABLE seed ON COMMIT DROP AS SELECT n, ${idOf('j')} AS id, ${idOf('w')} AS work, ${idOf('img')} AS asset,
      now() - interval '1 hour' - n * interval '1 day' / ${JOBS_A_DAY} AS at,
      CASE WHEN n % 50 = 7 THEN 'failed' WHEN n % 100 = 31 THEN 'cancelled' ELSE 'succeeded' END::"JobStatus" AS status,
      ${buyer(buyers, 'userId', 'n')} AS "userId", ${buyer(buyers, 'keyId', 'n')} AS "keyId",
      CASE WHEN n % 20 = 0 THEN ${flow} ELSE ${pick([...flowIds, null], 'n / 3')} END AS "flowId",
      CASE WHEN n % 20 = 0 THEN ${pick(characterIds, 'n / 20')} END AS "subjectId",
      ('${JSON.stringify(models).replaceAll("'", "''")}'::jsonb) -> (n / 11 % ${models.length}) AS model
    FROM generate_series(${jobs}, 1, -1) AS n`,

    `INSERT INTO "Work" (id, "workspaceId", "requestId", operation, fingerprint, "joinDigest", "userId", "keyId", "createdAt")
    SELECT work, ${ws}, work, 'generate_image', work, work, "userId", "keyId", at FROM seed`,

    `INSERT INTO "Asset" (id, "workspaceId", "flowId", "mimeType", width, height, bytes, sha256, "createdAt")
    SELECT asset, ${ws}, "flowId", 'image/png', 64, 64, 1000, '${sha256}', at FROM seed WHERE status = 'succeeded'`,

    `INSERT INTO "Job" (id, "workspaceId", "workId", "flowId", "userId", "keyId", "subjectId", status, version, attempt,
      "assetId", "retryOfId", retried, dismissed, loss, provider, "priceCredits", "chargedCredits", "refundedCredits", "order", "createdAt", "runAt", "deadlineAt", "claimedAt", "endedAt")
    SELECT id, ${ws}, work, "flowId", "userId", "keyId", "subjectId", status,
      CASE status WHEN 'succeeded' THEN 4 WHEN 'failed' THEN 3 ELSE 2 END, (status <> 'cancelled')::int,
      CASE WHEN status = 'succeeded' THEN asset END, CASE WHEN n % 100 = 6 THEN ${idOf('j', 'n + 1')} END,
      n % 100 = 7, n % 100 = 57 AND n > 500, CASE WHEN n % 200 = 57 THEN 'write_off'::"Loss" END, model ->> 'provider', 3,
      CASE status WHEN 'succeeded' THEN 3 ELSE 0 END, CASE WHEN n % 100 = 13 THEN 2 ELSE 0 END,
      jsonb_build_object('model', model, 'aspectRatio', '1:1', 'prompt', repeat('A lighthouse in a storm. ', 12)),
      at, at, at, at, at + interval '20 seconds' FROM seed`,

    `INSERT INTO "JobAttempt" ("jobId", number, "assetId", "costUsd", "startedAt")
    SELECT id, 1, asset, 0.04, at FROM seed WHERE status <> 'cancelled'`,

    `INSERT INTO "JobEvent" ("jobId", version, transition, status, "createdAt")
    SELECT id, version, transition, reached::"JobStatus", at FROM seed JOIN (VALUES
      (NULL, 1, 'T1', 'queued'), ('cancelled', 2, 'T3', 'cancelled'),
      ('failed', 2, 'T2', 'submitting'), ('failed', 3, 'T8', 'failed'),
      ('succeeded', 2, 'T2', 'submitting'), ('succeeded', 3, 'T6', 'fetched'), ('succeeded', 4, 'T12', 'succeeded')
    ) AS step (ending, version, transition, reached) ON ending IS NULL OR ending::"JobStatus" = status`,

    `INSERT INTO "Transfer" ("workspaceId", kind, credits, "jobId", "userId", "createdAt")
    SELECT ${ws}, kind::"TransferKind", credits, job, CASE WHEN kind IN ('grant', 'refund') THEN ${owner} END, at + step * interval '10 seconds'
    FROM seed, LATERAL (VALUES
      (-1, CASE WHEN n % 100 = 0 THEN 'grant' END, 400, NULL), (0, 'hold', 3, id),
      (2, CASE status WHEN 'succeeded' THEN 'capture' ELSE 'release' END, 3, id),
      (3, CASE WHEN n % 100 = 13 THEN 'refund' END, 2, id)
    ) AS entry (step, kind, credits, job) WHERE kind IS NOT NULL ORDER BY n DESC, step`,

    `UPDATE "Wallet" SET (available, spent) = (
      SELECT sum(credits) FILTER (WHERE kind IN ('grant', 'release', 'refund')) - sum(credits) FILTER (WHERE kind = 'hold'),
        sum(credits) FILTER (WHERE kind = 'capture') - sum(credits) FILTER (WHERE kind = 'refund')
      FROM "Transfer" WHERE "workspaceId" = ${ws}) WHERE "workspaceId" = ${ws}`,

    `INSERT INTO "Candidate" ("assetId", "workspaceId", "flowId", "subjectId", variant, subject, number, starred, discarded, "createdAt")
    SELECT asset, ${ws}, "flowId", "subjectId", 'everyday', jsonb_build_object('kind', 'character', 'id', "subjectId"),
      row_number() OVER (PARTITION BY "subjectId" ORDER BY n DESC), n % 140 = 0, n % 180 = 0, at
    FROM seed WHERE "subjectId" IS NOT NULL`,

    `INSERT INTO "CandidateComment" ("workspaceId", "flowId", "assetId", author, by, text, "textKey", sha256, "createdAt")
    SELECT ${ws}, "flowId", asset, 'The editor', 'member', 'A longer coat', 'a longer coat', '${sha256}', at
    FROM seed WHERE n % 100 = 0`,

    `INSERT INTO "Activity" ("workspaceId", "userId", "keyId", door, operation, "errorCode", "conversationId", "createdAt")
    SELECT ${ws}, "userId", "keyId", CASE WHEN "keyId" IS NULL THEN 'browser' ELSE 'mcp' END,
      ${pick(['generate_image', 'save_flow', 'get_flow', 'check_job', 'list_candidates'], 'n')},
      CASE WHEN status = 'failed' THEN 'generation_failed' END, 'conv_' || n / 40, at FROM seed`,

    `INSERT INTO "BudgetRequest" (id, "workspaceId", "userId", "keyId", credits, reason, status, "createdAt")
    SELECT ${idOf('approval')}, ${ws}, "userId", "keyId", 50, 'The next episode',
      CASE WHEN n < 300 THEN 'pending' ELSE 'declined' END::"RequestStatus", at FROM seed WHERE n % 50 = 0`,
  ];
}

/** Edits of one description each, three to a conversation, on top of the series' first two versions. */
function versionStatements({ versions, buyers, flowIds: [flowId], characterIds }) {
  return [
    // The first two were written a moment ago, and must come before the others.
    'SET LOCAL session_replication_role = replica',
    `UPDATE "FlowVersion" SET "createdAt" = now() - ${versions} * interval '1 hour' WHERE "flowId" = '${flowId}'`,
    `INSERT INTO "FlowVersion" ("flowId", version, changes, "userId", "keyId", "conversationId", "conversationGiven", "createdAt")
    SELECT '${flowId}', ${versions} - n, jsonb_build_object(${pick(characterIds, 'n')} || '.visualDescription', 'Draft ' || n),
      ${buyer(buyers, 'userId', 'n / 3')}, ${buyer(buyers, 'keyId', 'n / 3')}, 'conv_' || n / 3, true, now() - n * interval '1 hour'
    FROM generate_series(${versions} - 3, 0, -1) AS n`,
    `UPDATE "Flow" SET version = ${versions} WHERE id = '${flowId}'`,
  ];
}

const character = (n: number) => ({
  name: `Character ${n}`,
  visualDescription: `Number ${n} has ${'short black hair and a red coat, '.repeat(6)}and a scar.`,
  outfits: [{ name: 'Gala', description: 'A long green dress.' }],
});

/** Gives a new studio a past of that many jobs, and characters and versions in proportion. */
export async function seedHistory(app, jobs: number) {
  const { admin, db, studio } = app;
  const { id: workspaceId } = await db.workspace.findFirstOrThrow();
  const { id: userId } = await db.user.findFirstOrThrow();
  const buyers = [{ userId, keyId: null }];
  for (let n = 0; n < 4; n++) buyers.push({ userId, keyId: (await admin.newKey(['read'])).keyId });
  for (let n = 0; n < 2; n++)
    buyers.push({ userId: (await app.addMember(workspaceId, 'editor')).userId, keyId: null });
  const { flowId, characters } = await admin.call('save_flow', {
    name: 'The long series',
    characters: Array.from({ length: jobs / 200 }, (_, n) => character(n)),
  });
  const flowIds = [flowId, await admin.newSeries(), await admin.newSeries()];
  const characterIds = characters.map(({ id }) => id);
  const catalog = await db.catalogModel.findMany({ orderBy: { position: 'asc' }, take: 3 });
  const models = catalog.map(({ definition }) => definition);

  const bytes = await picture('seed');
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const plan = { workspaceId, jobs, versions: jobs / 100, buyers, flowIds, characterIds };
  await db.$transaction(
    async (tx) => {
      // Checking each foreign key would take most of the time. The totals must still be kept.
      await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
      await tx.$executeRaw`ALTER TABLE "Transfer" ENABLE ALWAYS TRIGGER "Transfer_adds_to_totals", ENABLE ALWAYS TRIGGER "Transfer_adds_to_months"`;
      for (const sql of statements({ ...plan, models, sha256 })) await tx.$executeRawUnsafe(sql);
    },
    { timeout: 1_800_000 },
  );

  const folder = join(studio.fileStore.folder, workspaceId);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'seed'), bytes);
  for (const { id } of await db.asset.findMany({ select: { id: true } }))
    symlinkSync('seed', join(folder, id));

  await admin.call('save_flow', {
    flowId,
    characters: characterIds.map((id, n) => ({
      id,
      referenceImageUri: `asset://${seededId('img', 20 * (n || characterIds.length))}`,
    })),
  });
  await admin.call('save_episode', {
    seriesId: flowId,
    scenes: [{ shots: characterIds.slice(0, 40).map((name) => ({ cast: [{ name }] })) }],
  });
  await db.$transaction(versionStatements(plan).map((sql) => db.$executeRawUnsafe(sql)));
  for (const target of [{}, { keyId: buyers[1].keyId }, { flowId }])
    await admin.call('set_budget', { ...target, period: 'month', limitCredits: 1e6 });

  // Nothing dispatches, so these stay queued.
  const requestId = randomUUID();
  const open = { seriesId: flowId, name: 'Character 1', requestId, waitSeconds: 0 };
  await admin.call('create_character_reference', open);
  const thread = { checkpointer: 'bench', thread_id: 'bench' };
  await admin.call('submit_image_batch', {
    ...thread,
    tasks: ['a', 'b', 'c'].map((task_id) => ({ task_id, prompt: 'A lighthouse' })),
  });
  return { ...plan, flowId, requestId, thread, model: models[0] };
}
