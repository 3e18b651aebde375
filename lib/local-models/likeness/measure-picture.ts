import { LRUCache } from 'lru-cache';
import { findFigures, type Figure } from './figures';
import { judgeCast, type Likeness } from './judge';
import { openNetwork } from './network';
import { decode } from './picture';

export type { Likeness };

/** A cast member's kept picture. */
export interface Reference {
  /** The same for the same bytes, such as their checksum. A reference is studied once for a key. */
  key: string;
  bytes: Uint8Array;
}

/** How like each reference its figure in the picture is, in the references' order. */
export type MeasurePicture = (picture: Uint8Array, references: Reference[]) => Promise<Likeness[]>;

/** Each takes about half a megabyte. */
const REFERENCES_KEPT = 64;

/** Loads the model's file, already checked. Measuring keeps a core busy, so it belongs in a thread. */
export async function loadLikeness(weights: Buffer): Promise<MeasurePicture> {
  const network = await openNetwork(weights);
  const studied = new LRUCache<string, Figure[]>({ max: REFERENCES_KEPT });
  return async (picture, references) => {
    const cast: Figure[][] = [];
    for (const { key, bytes } of references) {
      const views = studied.get(key) ?? (await findFigures(network, await decode(bytes), []));
      studied.set(key, views);
      cast.push(views);
    }
    return judgeCast(await findFigures(network, await decode(picture), cast), cast);
  };
}
