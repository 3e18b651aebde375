// PostgreSQL writes a whole JSON value anew for any change to it. So small edits are kept in an
// episode's `overlay`, as `<entry id>.<field>` and the new value, until the document is next written.
import type { Node } from '@/lib/rules/patches/document-shape';
import type { StoredEpisode } from '@/lib/rules/patches/stored-episode';
import type { Changes } from '../history';

/** Each save writes the whole overlay, so a longer one is folded into the document. */
export const MAX_OVERLAY_BYTES = 16_384;

/**
 * Queries look into the document for ids, assets, joins and `removed`, and do not see the overlay.
 * So it takes only fields that no query reads, apart from the title, which `readUses` looks up here.
 */
const OVERLAID = new Set([
  ...['title', 'season'],
  ...['heading', 'location', 'lighting', 'outfits'],
  ...['action', 'dialogue', 'camera', 'durationMs', 'cast', 'props', 'prompt', 'leaveOut'],
]);

export type Overlay = Record<string, unknown>;

function nodesById(episode: StoredEpisode): Map<string, Node> {
  const nodes = new Map<string, Node>([['', episode]]);
  for (const entry of [...episode.scenes, ...episode.shots]) nodes.set(entry.id, entry);
  return nodes;
}

/** As JSON. Undefined if any of the changes must go into the document. */
export function overlayOf(edited: StoredEpisode, changes: Changes): string | undefined {
  const cells = Object.keys(changes).map((key) => key.split('.'));
  if (!cells.every(([, field = '']) => OVERLAID.has(field))) return undefined;
  const nodes = nodesById(edited);
  const values = cells.map(([id = '', field = '']) => [`${id}.${field}`, nodes.get(id)?.[field]]);
  const overlay = JSON.stringify(Object.fromEntries(values));
  return Buffer.byteLength(overlay) <= MAX_OVERLAY_BYTES ? overlay : undefined;
}

/** Changes `episode`. */
export function applyOverlay(episode: StoredEpisode, overlay: Overlay): void {
  const cells = Object.entries(overlay);
  if (cells.length === 0) return;
  const nodes = nodesById(episode);
  for (const [key, value] of cells) {
    const [id = '', field = ''] = key.split('.');
    Object.assign(nodes.get(id) ?? {}, { [field]: value });
  }
}
