import { readFileSync } from 'node:fs';
import { inject } from 'vitest';

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function millisecondsOf(work: () => Promise<unknown>) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Takes both in turns, so that a busy moment meets both. The first round only warms up. */
export async function inTurns(
  rounds: number,
  ours: () => Promise<number>,
  base: () => Promise<number>,
) {
  const pairs = [];
  for (let round = 0; round <= rounds; round++)
    pairs.push({ base: await base(), ours: await ours() });
  const counted = pairs.slice(1);
  return {
    ratio: median(counted.map((pair) => pair.ours / pair.base)),
    ours: median(counted.map((pair) => pair.ours)),
    base: median(counted.map((pair) => pair.base)),
  };
}

/** A miss is printed and fails nothing, since a busy machine would miss every target. */
export function report(what: string, figure: string, isMet?: boolean) {
  const verdict = isMet === undefined ? '' : isMet ? 'met' : 'MISSED';
  process.stdout.write(
    `${inject('database').padEnd(9)} ${what.padEnd(34)} ${figure.padEnd(48)} ${verdict}\n`,
  );
}

export function reportRatio(what: string, { ratio, ours, base }, atMost: number) {
  const figure = `${ratio.toFixed(2)}x (${ours.toFixed(0)} against ${base.toFixed(0)} ms), target ${atMost}x`;
  report(what, figure, ratio <= atMost);
}

/** Resident memory now (`VmRSS`) or at its peak (`VmHWM`), where Linux tells it. */
export function megabytesOf(pid: number, kind: 'VmRSS' | 'VmHWM') {
  if (process.platform !== 'linux') return NaN;
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Math.round(Number(new RegExp(`${kind}:\\s+(\\d+)`).exec(status)[1]) / 1024);
}
