import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jobStatusSchema } from '@/lib/jobs/job.contract';
import { decide } from '@/lib/jobs/state/transitions';
import { isOpen, OPEN_STATUSES } from '@/lib/rules/job-status';

const OF_THE_JOB = ['claimed', 'cancel_asked', 'unrunnable', 'deadline', 'gave_up'];
const OF_AN_ATTEMPT = [
  'accepted',
  'stored',
  'refused',
  'rejected',
  'unknown',
  'stopped',
  'recorded',
  'lost',
];
const EVENTS = [...OF_THE_JOB, ...OF_AN_ATTEMPT];

const eventOf = (type, attempt) => (OF_AN_ATTEMPT.includes(type) ? { type, attempt } : { type });
const job = (status, fields = {}) => ({
  status,
  attempt: 1,
  cancelRequested: false,
  assetId: null,
  ...fields,
});
const text = (step) =>
  step &&
  [step.transition, step.to, step.credits, step.writeOff && 'write-off'].filter(Boolean).join(' ');

test('these pairs change a job, and no other', () => {
  const table = jobStatusSchema.options.flatMap((status) =>
    EVENTS.flatMap((type) => {
      const step = decide(job(status), eventOf(type, 1));
      return step ? `${status} + ${type} = ${text(step)}` : [];
    }),
  );
  expect(table).toEqual([
    'queued + claimed = T2 submitting',
    'queued + cancel_asked = T3 cancelled release',
    'queued + unrunnable = T4 failed release',
    'queued + deadline = T4 failed release',
    'submitting + cancel_asked = T14 submitting',
    'submitting + deadline = T9 ambiguous',
    'submitting + accepted = T5 submitted',
    'submitting + stored = T6 fetched',
    'submitting + refused = T7 queued',
    'submitting + rejected = T8 failed release',
    'submitting + unknown = T9 ambiguous',
    'submitted + cancel_asked = T14 submitted',
    'submitted + deadline = T11 failed release write-off',
    'submitted + gave_up = T11 failed release write-off',
    'submitted + stored = T6 fetched',
    'submitted + rejected = T8 failed release',
    'submitted + stopped = T10 cancelled release',
    'ambiguous + cancel_asked = T14 ambiguous',
    'ambiguous + deadline = T11 failed release write-off',
    'ambiguous + gave_up = T11 failed release write-off',
    'ambiguous + accepted = T5 submitted',
    'ambiguous + stored = T6 fetched',
    'ambiguous + refused = T7 queued',
    'ambiguous + rejected = T8 failed release',
    'fetched + deadline = T13 failed release write-off',
    'fetched + recorded = T12 succeeded capture',
    'fetched + lost = T13 failed release write-off',
    'failed + stored = T15 failed',
  ]);
});

test('a refusal costs no try, and ends the job only when a cancel was asked', () => {
  expect(text(decide(job('submitting', { attempt: 99 }), eventOf('refused', 99)))).toBe(
    'T7 queued',
  );
  expect(text(decide(job('submitting', { cancelRequested: true }), eventOf('refused', 1)))).toBe(
    'T7 cancelled release',
  );
});

test('news of an earlier attempt changes nothing', () => {
  for (const status of jobStatusSchema.options) {
    for (const type of OF_AN_ATTEMPT)
      expect(decide(job(status, { attempt: 2 }), eventOf(type, 1))).toBeNull();
  }
});

test.each(OPEN_STATUSES)('deadlines alone end a job that is %s', (start) => {
  const first = decide(job(start), { type: 'deadline' });
  const last = isOpen(first.to) ? decide(job(first.to), { type: 'deadline' }) : first;
  expect(last).toMatchObject({ to: 'failed', credits: 'release' });
});

test('whatever happens, a hold settles once and a job is sent again only after a refusal', () => {
  const happenings = fc.array(
    fc.tuple(fc.constantFrom(...EVENTS, 'claimed', 'claimed', 'refused'), fc.nat(4)),
    { maxLength: 60, size: 'max' },
  );
  fc.assert(
    fc.property(happenings, (events) => {
      const state = job('queued', { attempt: 0 });
      const settlements = [];
      let refusals = 0;
      for (const [type, staleness] of events) {
        const step = decide(state, eventOf(type, state.attempt - (staleness === 0 ? 1 : 0)));
        if (!step) continue;
        state.status = step.to;
        if (step.credits) settlements.push(step.credits);
        if (step.transition === 'T2') state.attempt++;
        if (step.transition === 'T7') refusals++;
        if (step.transition === 'T14') state.cancelRequested = true;
        expect(state.attempt).toBeLessThanOrEqual(refusals + 1);
      }
      expect(settlements).toEqual(
        isOpen(state.status) ? [] : [state.status === 'succeeded' ? 'capture' : 'release'],
      );
    }),
    { seed: 7, numRuns: 1000 },
  );
});
