import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { holdCredits, settleCredits } from '@/lib/credits/ledger';
import { startStudio } from '../support/studio';
import { failingMoneyChecks, newLedger } from './job-rows';

let app;

beforeAll(async () => {
  app = await startStudio({}, { dispatch: false });
});
afterAll(() => app.stop());

const refund = (job_id, credits?) =>
  app.admin.attempt('refund_job', { job_id, credits, reason: 'Test', requestId: randomUUID() });
const setBudget = ({ keyId }, limitCredits, period = 'total') =>
  app.admin.call('set_budget', { keyId, period, limitCredits });

/** Runs statements in a transaction that is then rolled back. Returns what `work` does. */
async function thenRollBack(work) {
  const outcome = await app.db
    .$transaction(async (tx) => {
      throw { result: await work(tx) };
    })
    .catch((thrown) => thrown);
  if (outcome instanceof Error) throw outcome;
  return outcome.result;
}

test('jobs that end in every way are settled by one statement, and free ones by none', async () => {
  const ledger = await newLedger(app, 100);
  const cases = [
    [10, 'succeeded', 10, 'hold 10, capture 10'],
    [10, 'succeeded', 4, 'hold 10, capture 4, release 6'],
    [10, 'succeeded', 0, 'hold 10, release 10'],
    [10, 'failed', 0, 'hold 10, release 10'],
    [10, 'cancelled', 0, 'hold 10, release 10'],
    [0, 'succeeded', 0, ''],
    [0, 'failed', 0, ''],
  ];
  const jobs = await ledger.admit(cases.map(([price]) => price));
  let statements = 0;
  await app.db.$transaction(async (tx) => {
    const ended = [];
    for (const [n, [, status, chargedCredits]] of cases.entries())
      ended.push(await ledger.markEnded(tx, { id: jobs[n].id, status, chargedCredits }));
    const counting = { $queryRaw: (...query) => (statements++, tx.$queryRaw(...query)) };
    await holdCredits(counting, ledger.workspaceId, ended.slice(-2));
    await settleCredits(counting, ledger.workspaceId, ended.slice(-2));
    await settleCredits(counting, ledger.workspaceId, ended);
  });

  expect(statements).toBe(1);
  for (const [n, { id }] of jobs.entries()) expect(await ledger.transfersOf(id)).toBe(cases[n][3]);
  expect(await ledger.wallet()).toEqual({ available: 86, held: 0, spent: 14 });
});

test('a refund is of the charge, not of the price', async () => {
  const ledger = await newLedger(app, 100);
  const [partial, free] = await ledger.admit([10, 0]);
  await ledger.end([
    { id: partial.id, status: 'succeeded', chargedCredits: 4 },
    { id: free.id, status: 'succeeded' },
  ]);
  expect((await refund(partial.id, 5)).error.message).toContain('more than the 4 credits');
  expect((await refund(free.id)).error.message).toContain('charged nothing');
  expect(await refund(partial.id)).toEqual({ available: 100, held: 0, spent: 0 });
});

describe('a free job', () => {
  test('runs with an empty wallet and a used-up budget, and sets off no alert', async () => {
    const ledger = await newLedger(app, 0);
    const { budgetId } = await setBudget(ledger, 0);
    await expect(ledger.admit([0, 1])).rejects.toMatchObject({ details: { needed: 1 } });
    await ledger.admit([0, 0]);
    expect(await app.db.budgetAlert.count({ where: { period: { budgetId } } })).toBe(0);
  });

  test('beside a paid one does not hide that the budget cannot pay for another', async () => {
    const ledger = await newLedger(app, 100);
    const { budgetId } = await setBudget(ledger, 5);
    await ledger.admit([0, 3]);
    const alerts = await app.db.budgetAlert.findMany({ where: { period: { budgetId } } });
    expect(alerts.map(({ percent }) => percent)).toContain(100);
  });

  test('neither uses the failure allowance nor is stopped by it', async () => {
    const ledger = await newLedger(app, 100);
    const { workspaceId } = ledger;
    await app.admin.call('set_failure_allowance', { workspaceId, limitCredits: 3 });
    const jobs = await ledger.admit([0, 3]);
    await ledger.end(jobs.map(({ id }) => ({ id, status: 'failed', loss: 'write_off' })));
    expect((await ledger.call('get_balance')).failureAllowance.usedCredits).toBe(3);
    await expect(ledger.admit([1])).rejects.toMatchObject({ code: 'budget_exceeded' });
    expect(await ledger.admit([0])).toHaveLength(1);
  });
});

describe('with a partly charged, a failed, a free and an open job', () => {
  let ledger, ids;

  beforeAll(async () => {
    ledger = await newLedger(app, 100);
    await setBudget(ledger, 100);
    const [partial, failed, free, open] = (await ledger.admit([10, 10, 0, 10])).map(({ id }) => id);
    ids = { partial, failed, free, open };
    await ledger.end([
      { id: partial, status: 'succeeded', chargedCredits: 4 },
      { id: failed, status: 'failed' },
      { id: free, status: 'succeeded' },
    ]);
    await refund(partial, 1);
  });

  /** Statements with `$partial` and the like for ids, and `ADD job kind credits, …` for one INSERT. */
  async function run(tx, script) {
    for (const statement of script.split('; ')) {
      const sql = statement.replace(/^ADD (\S+) (.*)/, (_, job, entries) => {
        const rows = entries.split(', ').map((entry) => entry.split(' '));
        return `INSERT INTO "Transfer" ("workspaceId", "jobId", kind, credits) VALUES ${rows.map(
          ([kind, credits]) => `('${ledger.workspaceId}', ${job}, '${kind}', ${credits})`,
        )}`;
      });
      await tx.$executeRawUnsafe(sql.replace(/\$(\w+)/g, (_, name) => `'${ids[name]}'`));
    }
  }

  const set = (job, columns) => `UPDATE "Job" SET ${columns} WHERE id = $${job}`;

  describe('the database refuses', () => {
    test.each([
      [set('open', '"chargedCredits" = 1'), /Job_charged_only_for_success/],
      [set('partial', '"refundedCredits" = 5'), /Job_refunded_within_charge/],
      [set('open', '"priceCredits" = 9'), /price is final/],
      [set('partial', '"chargedCredits" = 5'), /price is final/],
      [set('failed', `status = 'queued'`), /price is final/],
      ['ADD $open capture 10', /must end before/],
      ['ADD $open release 10', /must end before/],
      ['ADD $failed capture 10', /capture must equal its charge/],
      ['ADD $partial capture 4', /Transfer_once_for_a_job|23505/],
      ['ADD $partial release 6', /Transfer_once_for_a_job|23505/],
      ['ADD $partial refund 4', /refunds must add up/],
      ['ADD $failed refund 1', /refunds must add up/],
      ['ADD $free hold 0', /Transfer_positive/],
      ['ADD $free hold 1', /hold must equal its price/],
      ['ADD $free release 1', /add up to its hold/],
      ['ADD NULL capture 1', /Transfer_with_job/],
      ['ADD $open grant 1', /Transfer_with_job/],
    ])('%s', async (script, message) => {
      await expect(thenRollBack((tx) => run(tx, script))).rejects.toThrow(message);
    });

    test.each([
      [11, 'capture 11', /Job_charged_within_price/],
      [-1, 'release 11', /Job_charged_within_price/],
      [4, 'capture 4', /add up to its hold/],
      [4, 'capture 4, release 5', /add up to its hold/],
      [4, 'capture 4, release 7', /add up to its hold/],
      [4, 'capture 5, release 5', /capture must equal its charge/],
      [4, 'release 10', /capture must equal its charge/],
      [4, 'capture 2, capture 2, release 6', /Transfer_once_for_a_job|23505/],
    ])('a hold of 10 and a charge of %d, settled by %s', async (chargedCredits, rows, message) => {
      const settling = thenRollBack(async (tx) => {
        await ledger.markEnded(tx, { id: ids.open, status: 'succeeded', chargedCredits });
        await run(tx, `ADD $open ${rows}`);
      });
      await expect(settling).rejects.toThrow(message);
    });

    test('a job that is settled without a hold, or priced below 0', async () => {
      const settling = thenRollBack(async (tx) => {
        const [{ id }] = await ledger.store(tx, [5]);
        await ledger.markEnded(tx, { id, status: 'failed' });
        await run(tx, `ADD '${id}' release 5`);
      });
      await expect(settling).rejects.toThrow(/hold must equal its price/);
      await expect(thenRollBack((tx) => ledger.store(tx, [-1]))).rejects.toThrow(/within_price/);
    });
  });

  describe('the audit', () => {
    const UNGUARDED = `SET LOCAL session_replication_role = replica; DROP INDEX "Transfer_once_for_a_job"; ALTER TABLE "Job" DROP CONSTRAINT "Job_charged_within_price", DROP CONSTRAINT "Job_charged_only_for_success", DROP CONSTRAINT "Job_refunded_within_charge"; ALTER TABLE "Transfer" DROP CONSTRAINT "Transfer_with_job"`;
    const change = (kind, credits) =>
      `UPDATE "Transfer" SET credits = ${credits} WHERE kind = '${kind}' AND "jobId" = $partial`;
    const remove = (kind) => `DELETE FROM "Transfer" WHERE kind = '${kind}' AND "jobId" = $partial`;
    const SETTLED = 'job_is_held_and_settled_once';

    test('passes', async () => {
      expect(await failingMoneyChecks(app.db)).toEqual([]);
    });

    test.each([
      [SETTLED, remove('release')],
      [SETTLED, remove('capture')],
      [SETTLED, change('release', 10)],
      [SETTLED, `${change('capture', 5)}; ${change('release', 5)}`],
      [SETTLED, `${change('release', 3)}; ADD $partial release 3`],
      [SETTLED, set('partial', '"chargedCredits" = 10')],
      [SETTLED, 'ADD $free hold 1, capture 1'],
      [SETTLED, 'ADD $open release 6'],
      [SETTLED, set('free', '"priceCredits" = 1')],
      ['job_is_charged_within_its_price', set('partial', '"chargedCredits" = 11')],
      ['job_is_charged_within_its_price', set('free', '"priceCredits" = -1')],
      ['job_is_charged_within_its_price', set('failed', '"chargedCredits" = 1')],
      ['job_is_charged_within_its_price', set('open', '"chargedCredits" = 1')],
      ['refunds_stay_within_the_charge', change('refund', 5)],
      ['refunds_stay_within_the_charge', 'ADD $free refund 1'],
      ['job_records_its_refunds', set('partial', '"refundedCredits" = 0')],
      ['transfer_has_its_job', 'ADD NULL release 1'],
      ['transfer_has_its_job', 'ADD $open grant 1'],
      ['budget_period_equals_its_holds', 'UPDATE "BudgetPeriod" SET spent = spent + 6'],
      ['job_counts_against_its_budgets', 'DELETE FROM "BudgetHold" WHERE "jobId" = $partial'],
      ['totals_equal_ledger', set('partial', `kind = 'speech'`)],
      ['months_equal_ledger', set('partial', `kind = 'speech'`)],
    ])('%s finds: %s', async (check, script) => {
      const failing = await thenRollBack(async (tx) => {
        await run(tx, `${UNGUARDED}; ${script}`);
        return failingMoneyChecks(tx);
      });
      expect(failing).toContain(check);
    });
  });
});

describe('whatever is bought, used and refunded', () => {
  const GRANTED = 60;
  const step = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 4 });
  const price = fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 12 }));
  const ending = fc.record({
    status: fc.constantFrom('succeeded', 'succeeded', 'succeeded', 'failed', 'cancelled'),
    used: fc.nat(12),
  });
  const steps = fc.array(
    fc.oneof(
      { weight: 4, arbitrary: step('admit', { prices: some(price) }) },
      { weight: 4, arbitrary: step('end', { endings: some(ending) }) },
      {
        weight: 2,
        arbitrary: step('refund', { nth: fc.nat(9), credits: fc.integer({ min: 1, max: 5 }) }),
      },
      { weight: 1, arbitrary: step('budget', { limit: fc.nat(GRANTED) }) },
    ),
    { minLength: 15, maxLength: 25 },
  );
  const sum = (values) => values.reduce((total, value) => total + value, 0);

  /** Takes each step in the database and in a plain list of jobs, and compares the two. */
  async function play(script, met: Set<string>) {
    const ledger = await newLedger(app, GRANTED);
    const [open, ended] = [[], []];
    let limit = Infinity;
    const held = () => sum(open.map((job) => job.priceCredits));
    const spent = () => sum(ended.map((job) => job.chargedCredits - job.refunded));
    const take = {
      async admit({ prices }) {
        const room = Math.max(0, Math.min(GRANTED, limit) - held() - spent());
        const jobs = await ledger.admit(prices).catch((error) => error.code);
        if (sum(prices) > room) {
          met.add('refused');
          return expect(jobs).toBeOneOf(['insufficient_credits', 'budget_exceeded']);
        }
        expect(jobs).toHaveLength(prices.length);
        if (room === 0) met.add('free with no room');
        open.push(...jobs);
      },
      async end({ endings }) {
        const jobs = open.splice(0, endings.length).map(({ id, priceCredits }, n) => {
          const { status, used } = endings[n];
          const chargedCredits = status === 'succeeded' ? Math.min(used, priceCredits) : 0;
          if (chargedCredits > 0) met.add(chargedCredits < priceCredits ? 'partial' : 'whole');
          return { id, status, chargedCredits, refunded: 0 };
        });
        await ledger.end(jobs);
        ended.push(...jobs);
      },
      async refund({ nth, credits }) {
        const job = ended[nth % ended.length];
        if (!job) return;
        const fits = job.refunded + credits <= job.chargedCredits;
        met.add(fits ? 'refund' : 'refund refused');
        expect((await refund(job.id, credits)).error?.code).toBe(
          fits ? undefined : 'invalid_input',
        );
        if (fits) job.refunded += credits;
      },
      budget: (change) => setBudget(ledger, (limit = change.limit)),
    };
    for (const next of script) {
      await take[next.type](next);
      const used = held() + spent();
      expect(await ledger.call('get_balance')).toMatchObject({
        available: GRANTED - used,
        held: held(),
        spent: spent(),
        budgets: limit === Infinity ? [] : [{ heldCredits: held(), usedCredits: used }],
      });
    }
    expect((await ledger.call('list_charges', { groupBy: 'key' })).totalCredits).toBe(spent());
  }

  test('the wallet and the budget equal the jobs, and the audit passes', async () => {
    const met = new Set<string>();
    await fc.assert(
      fc.asyncProperty(steps, (script) => play(script, met)),
      { seed: 20270102, numRuns: 12 },
    );
    expect(await failingMoneyChecks(app.db)).toEqual([]);
    expect([...met].sort()).toEqual([
      'free with no room',
      'partial',
      'refund',
      'refund refused',
      'refused',
      'whole',
    ]);
  });
});
