import sharp from 'sharp';
import type { ContentBlock } from '@modelcontextprotocol/server';
import { Semaphore } from 'async-mutex';
import { LRUCache } from 'lru-cache';
import { assetIdOf, readVerified } from '@/lib/assets/assets';
import type { AssetServices } from '@/lib/assets/file-store';
import type { Image } from '@/lib/assets/image.contract';
import type { Caller } from '@/lib/platform/caller';
import type { Contract } from '@/lib/platform/define-operation';
import { isRecord } from '@/lib/platform/parse-input';
import { MAX_CANDIDATES } from '@/lib/rules/limits';

/** In base64, for all the previews of one result. */
const MAX_PREVIEW_CHARACTERS = 64_000;
/** The longer side, in pixels. A picture takes the first at which it fits its share of the characters. */
const EDGES = [512, 320, 200, 128, 64];
/** An agent that polls gets the same pictures again and again. */
const MAX_CACHED_PREVIEWS = 64;

/** These tools report on pictures that the caller has seen already, or need not judge. */
const WITHOUT_PREVIEWS = ['list_jobs', 'review_candidates', 'cancel_work'];
/** The fields of an output in which pictures are looked for. */
const PICTURE_FIELDS = ['image', 'job', 'candidates', 'jobs', 'tasks'];

const cache = new LRUCache<string, string>({ max: MAX_CACHED_PREVIEWS });
/** A resize holds a whole picture in memory, and a thread that providers' results need too. */
const resizeSlots = new Semaphore(2);

function picturesIn(value: unknown): Image[] {
  if (Array.isArray(value)) return value.flatMap(picturesIn);
  if (!isRecord(value) || value.imageDeleted || value.deleted || value.error) return [];
  if (value.uri && value.sha256) return [value as Image];
  return PICTURE_FIELDS.flatMap((key) => picturesIn(value[key]));
}

/** JPEG is the small format that every client shows. */
async function shrink(bytes: Buffer, edges: number[], room: number): Promise<string | undefined> {
  let source = bytes;
  for (const edge of edges) {
    source = await sharp(source, { failOn: 'error' })
      .autoOrient()
      .resize(edge, edge, { fit: 'inside', withoutEnlargement: true })
      .flatten({ background: 'white' })
      .jpeg({ quality: 72 })
      .toBuffer();
    const data = source.toString('base64');
    if (data.length <= room) return data;
  }
  return undefined;
}

async function previewOf(
  { fileStore }: AssetServices,
  { workspaceId }: Caller,
  { uri, sha256 }: Image,
  edges: number[],
  room: number,
): Promise<string | undefined> {
  const key = `${uri} ${edges[0]}`;
  const known = cache.get(key);
  if (known && known.length <= room) return known;
  const asset = { workspaceId, id: assetIdOf(uri), sha256 };
  const data = await resizeSlots
    .runExclusive(async () => shrink(await readVerified(fileStore, asset), edges, room))
    // A paid result must arrive even if its file cannot be read just now.
    .catch(() => undefined);
  if (data) cache.set(key, data);
  return data;
}

/** Small copies of an output's first pictures, in its order, so that the model can judge them. */
export async function previewsOf(
  services: AssetServices,
  caller: Caller,
  { name }: Contract,
  output: Record<string, unknown>,
  room: number,
): Promise<ContentBlock[]> {
  if (room <= 0 || WITHOUT_PREVIEWS.includes(name)) return [];
  const pictures = picturesIn(output).slice(0, MAX_CANDIDATES);
  const share = Math.min(room, MAX_PREVIEW_CHARACTERS) / pictures.length;
  const edges = EDGES.slice(pictures.length > 2 ? 1 : 0);
  const previews = await Promise.all(
    pictures.map((picture) => previewOf(services, caller, picture, edges, share)),
  );
  const blocks: ContentBlock[] = [];
  for (const [index, data] of previews.entries()) {
    // The model tells them apart by their order, which a gap would spoil.
    if (!data) break;
    const _meta = { 'flow-studio/uri': pictures[index]?.uri };
    blocks.push({ type: 'image', mimeType: 'image/jpeg', data, _meta });
  }
  return blocks;
}
