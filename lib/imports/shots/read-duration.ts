import type { Field } from './shot-header';

export const DEFAULT_FPS = 24;

const NUMBER = String.raw`\d{0,9}(?:[.,]\d{1,20})?`;
const WITH_UNIT = new RegExp(
  `^(${NUMBER}) ?(ms|f|fr|frames?|m|min|s|secs?|seconds?|с|сек|秒|초|"|″)?\\.?$`,
  'i',
);
const CLOCK = new RegExp(String.raw`^(?:(\d{1,2}):)?(\d{1,2}):(${NUMBER})(?:[:;](\d{1,2}))?$`);

const numberIn = (text: string): number => (text ? Number(text.replace(',', '.')) : NaN);

function secondsIn(text: string, header: string, fps: number): number {
  const [clock, hours = 0, minutes, seconds = '', frames = 0] = CLOCK.exec(text) ?? [];
  if (clock)
    return Number(hours) * 3600 + Number(minutes) * 60 + numberIn(seconds) + Number(frames) / fps;
  const [, number = '', given] = WITH_UNIT.exec(text) ?? [];
  const unit = (given ?? (/ms\)?$/i.test(header) ? 'ms' : 's')).toLowerCase();
  return (
    numberIn(number) *
    (unit === 'ms' ? 0.001 : unit.startsWith('f') ? 1 / fps : unit.startsWith('m') ? 60 : 1)
  );
}

/**
 * A row's length in milliseconds: undefined where it gives none, and NaN where that cannot be read.
 * `outIsNext` says that a shot's last frame is listed as the first of the next.
 */
export function readDuration(
  cell: (field: Field) => string,
  header: string,
  outIsNext: boolean,
): number | undefined {
  const fps = parseFloat(cell('fps').replace(',', '.')) || DEFAULT_FPS;
  if (cell('seconds'))
    return Math.round(secondsIn(cell('seconds').normalize('NFKC'), header, fps) * 1000);
  if (cell('frames')) return Math.round((numberIn(cell('frames')) / fps) * 1000);
  if (!cell('frameIn') || !cell('frameOut')) return undefined;
  const frames = numberIn(cell('frameOut')) - numberIn(cell('frameIn')) + (outIsNext ? 0 : 1);
  return Math.round((frames / fps) * 1000);
}
