import { framesIn } from '@/lib/generation/frames/frame';
import { usualDrawing } from '@/lib/generation/look-purchase';
import { applyPatch } from '@/lib/rules/patches/apply-patch';
import { blankNode, FLOW_SHAPE } from '@/lib/rules/patches/document-shape';
import { startEpisode, startScene, startShot } from '@/lib/rules/patches/stored-episode';
import { Directory } from '@/lib/series/episodes/directory';
import { storeScene, storeShot } from '@/lib/series/episodes/store-parts';

const given = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

/** The frames of one scene, with no database. A shot's `cast` is a list of names. */
export function framesOf(series, { shots, ...setting }) {
  const blank = blankNode(FLOW_SHAPE);
  const flow = applyPatch(FLOW_SHAPE, { current: blank, base: blank }, series).document;
  const directory = new Directory(flow);
  const scene = { ...startScene(), ...given(storeScene(directory, startScene(), setting)) };
  const outfits = { seen: scene.outfits, saved: scene.outfits };
  const stored = shots.map(({ cast = [], ...shot }) => {
    const patch = { ...shot, cast: cast.map((one) => (one.name ? one : { name: one })) };
    const fields = storeShot(directory, startShot(), outfits, patch);
    return { ...startShot(), ...given(fields), scene: scene.id };
  });
  const episode = { ...startEpisode('flow_1'), scenes: [scene], shots: stored };
  return { flow, frames: framesIn(flow, { episode }) };
}

/** The prompt and the references that would be sent for each shot. */
export function briefsOf(series, scene) {
  const { flow, frames } = framesOf(series, scene);
  return frames.map((frame) => usualDrawing(flow, frame));
}
