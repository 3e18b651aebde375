const DEFAULT_FPS = 24;

/** A spreadsheet may give any number an exponent. */
const NUMBER = String.raw`\+?\d{0,9}(?:[.,]\d{0,20})?(?:e[+-]?\d{1,2})?`;
const UNIT = 'ms|milliseconds?|f|fr|frames?|m|mins?|minutes?|s|secs?|seconds?|с|сек|秒|초|"|″';
const WITH_UNIT = new RegExp(`^(${NUMBER}) ?(${UNIT})?\\.?$`, 'i');
const MINUTES_AND_SECONDS = new RegExp(
  `^(\\d{1,2}) ?(?:m|min|分) ?(${NUMBER}) ?(?:s|sec|秒)?$`,
  'i',
);
const CLOCK = new RegExp(String.raw`^(?:(\d{1,2}):)?(\d{1,2}):(${NUMBER})(?:[:;](\d{1,2}))?$`);
const UNIT_AT_END = new RegExp(`(?:^|[ _(\\[]|(?=ms))(${UNIT})\\.?[)\\]]?$`, 'i');

const numberIn = (text: string): number => (text ? Number(text.replace(',', '.')) : NaN);

/** The unit that a header ends in, as "Length (ms)" does. */
export const unitIn = (header: string): string | undefined => UNIT_AT_END.exec(header)?.[1];

function secondsIn(text: string, columnUnit: string, fps: number): number {
  const [clock, hours = 0, minutes, seconds = '', frames = 0] =
    CLOCK.exec(text.replace(MINUTES_AND_SECONDS, '$1:$2')) ?? [];
  if (clock)
    return Number(hours) * 3600 + Number(minutes) * 60 + numberIn(seconds) + Number(frames) / fps;
  const [, number = '', unit = columnUnit] = WITH_UNIT.exec(text) ?? [];
  if (/^(ms|milli)/i.test(unit)) return numberIn(number) / 1000;
  if (/^f/i.test(unit)) return numberIn(number) / fps;
  return numberIn(number) * (/^m/i.test(unit) ? 60 : 1);
}

/**
 * A row's length in milliseconds: undefined where it gives none, and NaN where that cannot be read.
 * `outIsNext` says that a shot's last frame is listed as the first of the next.
 */
export function readDuration(
  cell: (field: 'fps' | 'seconds' | 'frames' | 'frameIn' | 'frameOut') => string,
  columnUnit: string,
  outIsNext: boolean,
): number | undefined {
  const fps = parseFloat(cell('fps').replace(',', '.')) || DEFAULT_FPS;
  if (cell('seconds'))
    return Math.round(secondsIn(cell('seconds').normalize('NFKC'), columnUnit, fps) * 1000);
  if (cell('frames')) return Math.round((numberIn(cell('frames')) / fps) * 1000);
  if (!cell('frameIn') || !cell('frameOut')) return undefined;
  const frames = numberIn(cell('frameOut')) - numberIn(cell('frameIn')) + (outIsNext ? 0 : 1);
  return Math.round((frames / fps) * 1000);
}
