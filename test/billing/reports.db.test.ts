import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MAX_CSV_ROWS } from '@/lib/billing/reports/ledger.contract';
import { startOpenAiDouble, startSpeechDouble } from '../doubles/openai';
import { startStudio } from '../support/studio';
import { FORMULAS, seedLedger } from './seed';

const NEW_YORK = 'America/New_York';
const ZONES = [NEW_YORK, 'UTC', 'Asia/Kolkata', 'CET'];
const MARCH = { from: '2025-03-01', to: '2025-03-31' };
const DAY_MS = 86_400_000;

let app, openai, speech, seeded, transfers, jobs, workspaceIds;

beforeAll(async () => {
  openai = await startOpenAiDouble();
  speech = await startSpeechDouble();
  app = await startStudio(openai.env);
  seeded = await seedLedger(app, openai, speech);
  transfers = await app.db.transfer.findMany({ include: { job: true }, orderBy: { id: 'desc' } });
  jobs = await app.db.job.findMany({ include: { attempts: true } });
  workspaceIds = [undefined, seeded.harbour.workspaceId, seeded.orbit.workspaceId];
});
afterAll(async () => {
  await openai.stop();
  await speech.stop();
  await app.stop();
});

// The expected figures are summed here from the rows, with nothing from the product.
const sum = (rows, valueOf) => rows.reduce((total, row) => total + valueOf(row), 0);
const creditsOf = (rows, kind) => sum(rows, (row) => (row.kind === kind ? row.credits : 0));
const netOf = (rows) => creditsOf(rows, 'capture') - creditsOf(rows, 'refund');
const isSpending = ({ kind }) => kind === 'capture' || kind === 'refund';
const DAYS = new Map(
  ZONES.map((zone) => [zone, new Intl.DateTimeFormat('en-CA', { timeZone: zone })]),
);

const GROUPS = {
  workspace: ['workspaceId', (job) => job.workspaceId],
  member: ['userId', (job) => job.userId],
  key: ['keyId', (job) => job.keyId ?? 'unassigned'],
  series: ['seriesId', (job) => job.flowId ?? 'unassigned'],
  model: ['model', (job) => job.order.model.id],
  provider: ['provider', (job) => job.provider],
  jobKind: ['jobKind', (job) => job.kind],
};

function covers({ workspaceId, timeZone, from = '', to = '9' }, row, time) {
  if (!time || (workspaceId && row.workspaceId !== workspaceId)) return false;
  const day = DAYS.get(timeZone).format(time);
  return day >= from && day <= to;
}

const transfersIn = (scope) => transfers.filter((row) => covers(scope, row, row.createdAt));

function figuresOf(scope, isMine: (job) => boolean = () => true) {
  const moved = transfersIn(scope).filter((row) => isSpending(row) && isMine(row.job));
  const ended = jobs.filter((job) => isMine(job) && covers(scope, job, job.endedAt));
  const writeOffs = ended.filter(({ loss }) => loss === 'write_off');
  const attempts = jobs
    .filter(isMine)
    .flatMap((job) => job.attempts.map((attempt) => ({ ...job, ...attempt })))
    .filter((attempt) => covers(scope, attempt, attempt.startedAt));
  const dollars = (counts) =>
    expect.closeTo(
      sum(attempts.filter(counts), (one) => one.costUsd ?? 0),
      6,
    );
  return {
    pictures: moved.filter(({ kind, job }) => kind === 'capture' && job.kind === 'picture').length,
    chargedJobs: moved.filter(({ kind }) => kind === 'capture').length,
    chargedCredits: creditsOf(moved, 'capture'),
    refundedCredits: creditsOf(moved, 'refund'),
    netCredits: netOf(moved),
    finishedJobs: ended.length,
    failedJobs: ended.filter(({ assetId }) => !assetId).length,
    writeOffs: writeOffs.length,
    writeOffCredits: sum(writeOffs, (job) => job.priceCredits),
    reportedUsd: dollars((one) => !one.costIsEstimate),
    estimatedUsd: dollars((one) => one.costIsEstimate),
    unchargedUsd: dollars((one) => one.endedAt && one.status !== 'succeeded'),
  };
}

/** Each row is right, and since they add up to the whole, none is missing. */
function expectBreakdown(scope, dimension, rows) {
  const [, idOf] = GROUPS[dimension];
  for (const row of rows)
    expect(row).toMatchObject(figuresOf(scope, (job) => idOf(job) === row.id));
  for (const [name, whole] of Object.entries(figuresOf(scope)))
    expect(
      sum(rows, (row) => row[name]),
      `${dimension} ${name}`,
    ).toEqual(whole);
}

function positionAfter(rows) {
  return {
    balance: creditsOf(rows, 'grant') - creditsOf(rows, 'revoke') - netOf(rows),
    held: creditsOf(rows, 'hold') - creditsOf(rows, 'capture') - creditsOf(rows, 'release'),
  };
}

async function ledger(filter, limit = 200) {
  const found = [];
  let page;
  do {
    page = await app.admin.call('list_transfers', { ...filter, limit, cursor: page?.nextCursor });
    found.push(...page.transfers);
  } while (page.nextCursor);
  return { ...page, transfers: found };
}

describe('the statement', () => {
  test('of the seeded March has something on every line', async () => {
    const march = await app.admin.call('get_statement', { month: '2025-03', timeZone: NEW_YORK });
    expect(march).toMatchObject({
      startsAt: '2025-03-01T05:00:00.000Z',
      endsAt: '2025-04-01T04:00:00.000Z',
    });
    const { opening, closing, granted, revoked, total } = march;
    for (const figure of [opening.held, closing.held, granted, revoked, ...Object.values(total)])
      expect(figure).toBeGreaterThan(0);
    const labels = march.breakdowns.flatMap(({ rows }) => rows.map(({ label }) => label));
    expect(labels).toEqual(
      expect.arrayContaining(['Unassigned', 'Lumières', 'The editor', FORMULAS.key]),
    );
  });

  test.each(ZONES)(
    'equals the ledger, and each month opens as the last closed, in %s',
    async (timeZone) => {
      for (const workspaceId of workspaceIds) {
        let previous = { balance: 0, held: 0 };
        for (const month of ['2025-02', '2025-03', '2025-04']) {
          const scope = { workspaceId, timeZone, from: `${month}-01`, to: `${month}-31` };
          const statement = await app.admin.call('get_statement', { workspaceId, timeZone, month });
          const rows = transfersIn(scope);
          expect(statement).toMatchObject({
            opening: previous,
            granted: creditsOf(rows, 'grant'),
            revoked: creditsOf(rows, 'revoke'),
            charged: creditsOf(rows, 'capture'),
            refunded: creditsOf(rows, 'refund'),
            closing: positionAfter(transfersIn({ ...scope, from: '' })),
            total: figuresOf(scope),
          });
          for (const one of statement.breakdowns) expectBreakdown(scope, one.dimension, one.rows);
          previous = statement.closing;
        }
      }
    },
  );

  test('of this month closes on the wallet', async () => {
    const { workspaceId } = seeded.harbour;
    const month = new Date().toISOString().slice(0, 7);
    const { available, held } = await seeded.harbour.wallet();
    const { closing } = await app.admin.call('get_statement', { workspaceId, month });
    expect(closing).toEqual({ balance: available + held, held });
  });
});

describe('the overview', () => {
  test.each(Object.keys(GROUPS))('splits spending by %s as the ledger does', async (groupBy) => {
    const [filter, idOf] = GROUPS[groupBy];
    const views = [
      [{ ...MARCH, timeZone: NEW_YORK }, 31],
      [{ ...MARCH, timeZone: 'Asia/Kolkata', workspaceId: workspaceIds[1] }, 31],
      [{ from: '2025-02-11', to: '2025-06-10', timeZone: NEW_YORK }, 5],
      [
        {
          from: '2025-01-01',
          to: '2025-04-30',
          timeZone: 'Asia/Kolkata',
          workspaceId: workspaceIds[1],
        },
        4,
      ],
    ];
    for (const [scope, count] of views) {
      const { periods, groups, netCredits } = await app.admin.call('get_spending', {
        ...scope,
        groupBy,
      });
      expect([periods.length, periods[0].from, periods.at(-1).to]).toEqual([
        count,
        scope.from,
        scope.to,
      ]);
      expect(netCredits).toBe(netOf(transfersIn(scope)));
      const spending = periods.map((days) => transfersIn({ ...scope, ...days }).filter(isSpending));
      for (const group of groups) {
        const mine = spending.map((rows) =>
          netOf(rows.filter(({ job }) => idOf(job) === group.id)),
        );
        expect(group).toMatchObject({ byPeriod: mine, netCredits: sum(mine, Number) });
        const { totals } = await ledger({ ...scope, kind: 'spending', [filter]: group.id });
        expect(totals.capture - totals.refund).toBe(group.netCredits);
      }
    }
  });

  test('has the failures, dollars and kept pictures of the rows', async () => {
    for (const workspaceId of workspaceIds) {
      const scope = { ...MARCH, workspaceId, timeZone: NEW_YORK };
      const overview = await app.admin.call('get_overview', scope);
      const kept = transfersIn(scope).filter(
        ({ kind, job }) => kind === 'capture' && seeded.keptUris.includes(`asset://${job.assetId}`),
      ).length;
      expect(kept).toBe(workspaceId === seeded.orbit.workspaceId ? 0 : 2);
      expect(overview).toMatchObject({ total: figuresOf(scope), keptPictures: kept });
      expect(overview.creditsPerKeptPicture).toBe(
        kept ? figuresOf(scope, (job) => job.kind === 'picture').netCredits / kept : undefined,
      );
      expect(overview.workspaces).toHaveLength(workspaceId ? 1 : 4);
      expectBreakdown(scope, 'provider', overview.providers);
      expectBreakdown(scope, 'jobKind', overview.jobKinds);
    }
  });

  test("burns at the last week's rate, or that of a young workspace's own days", async () => {
    const { workspaces } = await app.admin.call('get_overview', MARCH);
    for (const { workspaceId, available, held, burnPerDay, daysLeft } of workspaces) {
      const rows = transfers.filter((row) => row.workspaceId === workspaceId);
      const lately = netOf(rows.filter(({ createdAt }) => createdAt > Date.now() - 7 * DAY_MS));
      const days = workspaceId === seeded.young.workspaceId ? 2 : 7;
      expect({ balance: available + held, held }).toEqual(positionAfter(rows));
      expect(burnPerDay).toBe(lately / days);
      expect(daysLeft).toBe(lately ? Math.floor((available * days) / lately) : undefined);
    }
  });
});

describe('the ledger', () => {
  const numbers = (rows) => rows.map((row) => Number(row.id ?? row.number));

  test('pages through every transfer once', async () => {
    const all = await ledger({}, 7);
    expect(numbers(all.transfers)).toEqual(numbers(transfers));
    expect(all.count).toBe(transfers.length);
    expect({
      balance: sum(all.transfers, (row) => row.balanceChange),
      held: sum(all.transfers, (row) => row.heldChange),
    }).toEqual(positionAfter(transfers));
  });

  test('finds what each filter says', async () => {
    const jobId = seeded.refundedJob.id;
    const cases = [
      [{ kind: 'revoke' }, ({ kind }) => kind === 'revoke'],
      [{ kind: 'write_off' }, ({ kind, job }) => kind === 'release' && job.loss === 'write_off'],
      [{ job_id: jobId }, (row) => row.jobId === jobId],
      ...Object.values(GROUPS).map(([field, idOf]) => {
        const id = idOf(jobs.find((job) => job.id === jobId));
        return [
          { [field]: id, kind: 'spending' },
          (row) => isSpending(row) && idOf(row.job) === id,
        ];
      }),
      [
        { keyId: 'unassigned', seriesId: 'unassigned' },
        ({ job }) => job && !job.keyId && !job.flowId,
      ],
      [
        { to: '2025-02-28', timeZone: NEW_YORK },
        (row) => row.createdAt < new Date('2025-03-01T05:00Z'),
      ],
    ];
    for (const [filter, matches] of cases) {
      const found = await ledger(filter);
      expect(found.count).toBeGreaterThan(0);
      expect(found.count).toBe(transfers.filter(matches).length);
      for (const [kind, credits] of Object.entries(found.totals))
        expect(credits).toBe(creditsOf(transfers.filter(matches), kind));
      expect(numbers(found.transfers)).toEqual(numbers(transfers.filter(matches)));
    }
    expect((await ledger({ job_id: jobId })).transfers[0]).toMatchObject({
      kind: 'refund',
      reason: FORMULAS.reason,
      job: { title: 'A lighthouse', series: 'Lumières', key: 'Test agent', refundableCredits: 0 },
    });
  });

  test("offers a workspace's own keys and series as filters", async () => {
    const { choices } = await app.admin.call('list_ledger_filters', {
      workspaceId: workspaceIds[2],
    });
    const labels = (name) =>
      choices.filter(({ dimension }) => dimension === name).map(({ label }) => label);
    expect(labels('key')).toEqual([FORMULAS.key]);
    expect(labels('series')).toEqual([FORMULAS.series, 'Unassigned']);
  });
});

describe('a take that cost less than was held', () => {
  test('has a release that is no write-off, and can be refunded up to its charge', async () => {
    const job_id = seeded.take.id;
    const job = { kind: 'speech', isDelivered: true, isWrittenOff: false, refundableCredits: 5 };
    expect((await ledger({ job_id })).transfers).toMatchObject([
      { kind: 'refund', credits: 1 },
      { kind: 'release', credits: 8, job },
      { kind: 'capture', credits: 6 },
      { kind: 'hold', credits: 14 },
    ]);
    const { csv } = await app.admin.call('get_ledger_csv', { job_id, kind: 'release' });
    expect(csv).toMatch(/,Release,8,0,-8,Delivered for less than was held,.*,speech\s*$/);
  });

  test('is charged, and is no picture', async () => {
    const charges = async (input) => (await seeded.harbour.call('list_charges', input)).charges;
    const [, charge] = await charges({ workId: seeded.take.workId });
    const resultUri = `asset://${seeded.take.assetId}`;
    expect(charge).toMatchObject({ jobKind: 'speech', credits: 6, resultUri });
    expect(charge.imageUri).toBeUndefined();
    // From the kept totals, and from the transfers.
    for (const range of [{}, { from: '2025-01-01T00:00:00Z' }]) {
      const [pictures, takes] = await charges({ groupBy: 'jobKind', ...range });
      expect(pictures.pictures).toBe(pictures.chargedJobs);
      expect(takes).toEqual({
        id: 'speech',
        label: 'Speech',
        credits: 5,
        chargedJobs: 1,
        pictures: 0,
      });
    }
  });

  test("gives its month's statement, and no other, a table by kind", async () => {
    const dimensionsIn = async (month) =>
      (await app.admin.call('get_statement', { month })).breakdowns.map((one) => one.dimension);
    expect(await dimensionsIn('2025-03')).toContain('jobKind');
    expect(await dimensionsIn('2025-02')).not.toContain('jobKind');
  });
});

test.each([
  ['get_statement', { month: '2025-13' }, 'invalid_input'],
  ['get_statement', { month: '2025-03', timeZone: 'Mars/Olympus' }, 'invalid_input'],
  ['get_statement', { month: '2025-03', workspaceId: 'ws_missing' }, 'not_found'],
  ['get_overview', { from: '2025-03-02', to: '2025-03-01' }, 'invalid_input'],
  ['get_spending', { from: '2000-01-01', to: '2999-01-01', groupBy: 'key' }, 'invalid_input'],
  ['list_transfers', { from: '2025-02-30' }, 'invalid_input'],
])('%s refuses %j', async (name, input, code) => {
  expect((await app.admin.refusal(name, input)).code).toBe(code);
});

describe('a CSV file', () => {
  async function exported(name, input) {
    const { csv, fileName } = await app.admin.call(name, input);
    expect(csv).toMatch(/^\uFEFF.*\r\n/);
    const rows = Papa.parse(csv, {
      delimiter: ',',
      dynamicTyping: true,
      skipEmptyLines: true,
    }).data;
    const texts = rows.flat().filter((cell) => typeof cell === 'string');
    expect(
      texts.flatMap((text) => text.split(/[;\n]/)).filter((text) => /^\s*[=+\-@]/.test(text)),
    ).toEqual([]);
    expect(texts).toEqual(
      expect.arrayContaining([`'${FORMULAS.series}`, `'${FORMULAS.key}`, 'Lumières']),
    );
    return { rows, fileName };
  }

  test('of the ledger holds no formula, and its numbers add up to the change in balance', async () => {
    const scope = { ...MARCH, timeZone: NEW_YORK };
    const {
      rows: [header, ...rows],
      fileName,
    } = await exported('get_ledger_csv', scope);
    const column = (name) => rows.map((row) => row[header.indexOf(name)]);
    expect(fileName).toBe('ledger-from-2025-03-01-to-2025-03-31.csv');
    expect(rows).toHaveLength(transfersIn(scope).length);
    expect(column('Change in balance')).toContain(-70);
    expect(sum(column('Change in balance'), Number)).toBe(
      positionAfter(transfersIn(scope)).balance,
    );
    expect(column(`Time (${NEW_YORK})`)).toContain('2025-03-31 23:59:59');
    expect(column('Reason')).toContain(`'-2+3\n'=cmd|"x";'+4`);
  });

  test('of the statement holds no formula, and reconciles', async () => {
    const { rows } = await exported('get_statement_csv', { month: '2025-03', timeZone: NEW_YORK });
    const line = (name) => rows.find(([first]) => first === name);
    const lines = ['Opening balance', 'Granted', 'Revoked', 'Charged', 'Refunded'];
    const scope = { ...MARCH, timeZone: NEW_YORK };
    const { finishedJobs, failedJobs, chargedJobs, ...figures } = figuresOf(scope);
    expect(sum(lines, (name) => line(name)[1])).toBe(line('Closing balance')[1]);
    expect(line('Closing balance')[1]).toBe(
      positionAfter(transfersIn({ ...scope, from: '' })).balance,
    );
    expect(line('Total').slice(2)).toEqual([...Object.values(figures), chargedJobs]);
  });

  test('of too many entries is refused, not cut short', async () => {
    const { workspaceId } = await app.admin.newWorkspace(0);
    await app.db.$executeRaw`
      INSERT INTO "Transfer" ("workspaceId", kind, credits, "requestId", reason)
      SELECT ${workspaceId}, 'grant', 1, 'many-' || n, 'Many' FROM generate_series(0, ${MAX_CSV_ROWS}::int) AS n`;
    expect(await app.admin.refusal('get_ledger_csv', { workspaceId })).toMatchObject({
      code: 'too_large',
      message: expect.stringContaining('50,001 entries'),
    });
  });
});
