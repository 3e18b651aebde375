import { LRUCache } from 'lru-cache';
import sharp from 'sharp';
import { FEATURES, openNetwork, type Network } from './network';

export interface Likeness {
  /** From 0 to 1. */
  score: number;
  verdict: 'on_model' | 'drifted' | 'unsure';
  /** A sentence that says why, for a verdict other than `on_model`. */
  reason?: string;
}

/** A cast member's kept picture. */
export interface Reference {
  /** The same for the same bytes, such as their checksum. A reference is studied once for a key. */
  key: string;
  bytes: Uint8Array;
}

/** How like each reference its figure in the picture is, in the references' order. */
export type MeasurePicture = (picture: Uint8Array, references: Reference[]) => Promise<Likeness[]>;

/** Loads the model's file, already checked. Measuring keeps a core busy, so it belongs in a thread. */
export async function loadLikeness(weights: Buffer): Promise<MeasurePicture> {
  const network = await openNetwork(weights);
  const studied = new LRUCache<string, Float32Array>({ max: 32 });
  return async (picture, references) => {
    const seen = await describe(network, picture);
    const results: Likeness[] = [];
    for (const { key, bytes } of references) {
      const known = studied.get(key) ?? (await describe(network, bytes));
      studied.set(key, known);
      const cosine = known.reduce((sum, value, index) => sum + value * seen[index]!, 0);
      const score = Math.min(1, Math.max(0, cosine));
      results.push({ score, verdict: score > 0.6 ? 'on_model' : 'drifted' });
    }
    return results;
  };
}

async function describe(network: Network, bytes: Uint8Array): Promise<Float32Array> {
  const size = { width: 224, height: 224 };
  const rgb = await sharp(bytes, { autoOrient: true })
    .resize({ ...size, fit: 'contain', background: 'white' })
    .flatten({ background: 'white' })
    .raw()
    .toBuffer();
  const whole = (await network({ rgb, ...size })).slice(0, FEATURES);
  const length = Math.hypot(...whole);
  return whole.map((value) => value / length);
}
