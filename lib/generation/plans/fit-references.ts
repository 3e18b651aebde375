import { inOtherRoles } from '@/lib/jobs/admit/purchase';
import type { PictureModel } from '@/lib/providers/catalog/model.contract';
import type { Reference } from '@/lib/rules/drawing';
import { EARLIER_FRAME_NAME } from '@/lib/rules/episodes/earlier-frame';
import { STYLE_NAME } from '@/lib/rules/placement';
import { figuresOf } from '@/lib/series/episodes/staging';
import type { Frame } from '../frames/frame';
import type { LeftOut } from './plan-generation.contract';

/** The earlier frame, if it is sent for its own sake and this model has no place for it. */
export function unfitEarlierFrame(model: PictureModel, references: Reference[]): LeftOut[] {
  const earlier = references.filter(({ role }) => role === 'continuity');
  const fits = references.length <= model.maxReferences && !inOtherRoles(model, earlier).length;
  return fits ? [] : earlier.map(({ uri }) => ({ name: EARLIER_FRAME_NAME, uri }));
}

/**
 * What a shot would best leave out for this model: the style, then props, the place and people. The
 * layout stays, since it has no description to stand in for it.
 */
export function surplusOf(model: PictureModel, { staging }: Frame): LeftOut[] {
  const { shot, styleUri } = staging;
  const byNeed = [
    ...figuresOf(staging).map(({ entry, uri }) => ({ name: entry.name, uri })),
    { name: STYLE_NAME, uri: styleUri },
  ].filter(({ uri }) => uri);
  const uris = new Set([shot.layoutUri, ...byNeed.map(({ uri }) => uri)].filter(Boolean));
  const fitting = [...uris].slice(0, model.maxReferences);
  return byNeed.filter(({ uri }) => !fitting.includes(uri));
}
