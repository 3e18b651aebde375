import sharp from 'sharp';
import { findFigures } from '@/lib/local-models/likeness/figures';
import { judgeCast } from '@/lib/local-models/likeness/judge';
import { FEATURES, type Network } from '@/lib/local-models/likeness/network';
import { dot, toUnit } from '@/lib/local-models/likeness/patches';
import { crop, decode, wholeOf } from '@/lib/local-models/likeness/picture';
import type { Trials } from './trials';

/** An 8x8x8 histogram of the opaque pixels. The product of two is their Bhattacharyya coefficient. */
async function histogramOf(picture: Buffer) {
  const rgba = await sharp(picture).ensureAlpha().raw().toBuffer();
  const bins = new Float32Array(512);
  for (let at = 0; at < rgba.length; at += 4)
    if (rgba[at + 3] > 127)
      bins[((rgba[at] >> 5) << 6) | ((rgba[at + 1] >> 5) << 3) | (rgba[at + 2] >> 5)]++;
  return toUnit(bins.map(Math.sqrt));
}

/** Every picture against every reference, by the studio's method and by two simpler ones. */
export async function runTrials(network: Network, { references, trials }: Trials) {
  const study = async (picture: Buffer, isCompared: boolean) => {
    const pixels = await decode(picture);
    const tokens = isCompared && (await network(await crop(pixels, wholeOf(pixels), 200)));
    return {
      pixels,
      histogram: await histogramOf(picture),
      whole: tokens ? toUnit(tokens.subarray(0, FEATURES)) : new Float32Array(FEATURES),
    };
  };
  const kept = new Map();
  for (const [name, picture] of Object.entries(references)) {
    const studied = await study(picture, true);
    kept.set(name, { ...studied, figures: await findFigures(network, studied.pixels, []) });
  }

  const results = [];
  for (const { kind, picture, shown } of trials) {
    const others = shown.slice(1).map((name) => kept.get(name).figures);
    const seen = await study(picture, kind === 'plain' || kind === 'busy');
    for (const [name, reference] of kept) {
      if (name !== shown[0] && (shown.includes(name) || !['plain', 'busy', 'two'].includes(kind)))
        continue;
      const cast = [reference.figures, ...others];
      const judged = judgeCast(await findFigures(network, seen.pixels, cast), cast);
      results.push({
        kind,
        name,
        shown,
        isRight: name === shown[0],
        ...judged[kind === 'behind' ? 1 : 0],
        histogram: dot(seen.histogram, reference.histogram),
        whole: dot(seen.whole, reference.whole),
      });
    }
  }
  return results;
}

/** The chance that a right picture scores above a wrong one. */
function aucOf(results, method: string): string {
  const [right, wrong] = [true, false].map((is) => results.filter(({ isRight }) => isRight === is));
  const wins = right.flatMap((one) => wrong.map((other) => Math.sign(one[method] - other[method])));
  return (wins.reduce((total, win) => total + win + 1, 0) / wins.length / 2).toFixed(3);
}

function verdictsOf(results): string {
  const shares = ['on_model', 'unsure', 'drifted'].map((wanted) => {
    const count = results.filter(({ verdict }) => verdict === wanted).length;
    return `${Math.round((100 * count) / results.length)}% ${wanted}`;
  });
  return `${shares.join(', ')} of ${results.length}`;
}

/** The rows of the tables in docs/likeness.md. */
export function summarise(results): [what: string, figure: string][] {
  return [...new Set<string>(results.map(({ kind }) => kind))].flatMap((kind) => {
    const all = results.filter((result) => result.kind === kind);
    const [right, wrong] = [true, false].map((is) => all.filter(({ isRight }) => isRight === is));
    const methods = kind === 'two' ? ['score'] : ['score', 'whole', 'histogram'];
    if (wrong.length === 0) return [[kind, verdictsOf(right)]];
    return [
      [`${kind}, AUC`, methods.map((method) => `${method} ${aucOf(all, method)}`).join(', ')],
      [`${kind}, right`, verdictsOf(right)],
      [`${kind}, wrong`, verdictsOf(wrong)],
    ];
  });
}
