import { isOffScreen, speechesOf } from '@/lib/rules/episodes/dialogue';
import { directionsOf } from '@/lib/rules/episodes/directions';
import type { StoredScene, StoredShot } from '@/lib/rules/patches/stored-episode';
import { STYLE_ID } from '@/lib/rules/placement';
import { EVERYDAY, type Clothes } from '@/lib/rules/wardrobe';
import type { Entry } from '../flow.contract';
import { wordingDigest } from '../wording-digest';
import type { Directory } from './directory';
import { resolveCast } from './show-parts';
import { showDialogue } from './stored-dialogue';

/** Someone or something in a frame. */
export interface Figure {
  entry: Entry;
  /** Absent for everyday clothes, and for a place or a prop. */
  outfit?: Clothes;
  /** The kept picture to send: the outfit's, or else its own. Empty if there is none to send. */
  uri: string;
  leftOut: boolean;
}

/** All that a frame is drawn from. */
export interface Staging {
  directory: Directory;
  scene: StoredScene;
  shot: StoredShot;
  cast: Figure[];
  location: Figure | undefined;
  props: Figure[];
  style: string;
  styleUri: string;
  aspectRatio: string;
}

export function stage(directory: Directory, scene: StoredScene, shot: StoredShot): Staging {
  const figureOf = (entry: Entry, outfit?: Clothes): Figure => {
    const leftOut = shot.leaveOut.includes(entry.id);
    const uri = leftOut ? '' : outfit?.referenceImageUri || entry.referenceImageUri;
    return { entry, outfit, uri, leftOut };
  };
  const location = directory.locations.get(scene.location);
  const { visualStyle, styleImageUri, aspectRatio } = directory.flow;
  return {
    directory,
    scene,
    shot,
    cast: resolveCast(directory, shot.cast, scene.outfits).map(({ character, clothes }) =>
      figureOf(character, clothes.key === EVERYDAY ? undefined : clothes),
    ),
    location: location && figureOf(location),
    props: shot.props.flatMap((id) => directory.props.get(id) ?? []).map((one) => figureOf(one)),
    style: visualStyle,
    styleUri: shot.leaveOut.includes(STYLE_ID) ? '' : styleImageUri,
    aspectRatio,
  };
}

export function figuresOf({ cast, location, props }: Staging): Figure[] {
  return [...cast, ...(location ? [location] : []), ...props];
}

export function isShownDressed({ outfit, uri }: Figure): boolean {
  return uri !== '' && (!outfit || uri === outfit.referenceImageUri);
}

/** A picture stands for its description, so new words alone outdate no frame drawn from it. */
function digestOfFigures(figures: Figure[]): string {
  const sources = figures.map((figure) => {
    const { entry, outfit, uri } = figure;
    const clothes = isShownDressed(figure) ? '' : outfit?.description || (outfit?.key ?? '');
    return `${entry.id}|${uri || entry.visualDescription.trim()}|${clothes}`;
  });
  return wordingDigest(sources.sort().join('|'));
}

/** Who of the cast is seen to speak, and the directions that they are given. */
function actingOf({ directory, shot, cast }: Staging): string {
  if (!shot.dialogue || cast.length === 0) return '';
  const { characters } = directory;
  const isName = (name: string): boolean => characters.find(name) !== undefined;
  const parts = speechesOf(showDialogue(directory, shot.dialogue), isName).flatMap((speech) => {
    const speaker = characters.find(speech.speaker);
    if (!speaker || isOffScreen(speech) || !cast.some(({ entry }) => entry === speaker)) return [];
    return ['', ...directionsOf(speech)].map((one) => `${speaker.id} ${one.toLowerCase()}`);
  });
  return [...new Set(parts)].sort().join('|');
}

export type FrameInput =
  | 'shot'
  | 'sides'
  | 'setting'
  | 'cast'
  | 'location'
  | 'props'
  | 'layout'
  | 'style'
  | 'styleImage'
  | 'shape';

const FLIPPED = wordingDigest('flipped');

/**
 * What a frame is drawn from today. It holds what the creator wrote, and nothing that rules make of
 * that. Names, spoken words, duration and other shots are no part of it.
 */
export function frameInputsOf(staging: Staging): Record<FrameInput, string> & { acting?: string } {
  const { scene, shot, location } = staging;
  const together = (...texts: string[]): string =>
    wordingDigest(texts.map((text) => text.trim()).join('|'));
  const acting = actingOf(staging);
  return {
    shot: together(shot.action, shot.camera, shot.prompt),
    sides: scene.flipped && staging.cast.length > 0 ? FLIPPED : wordingDigest(''),
    setting: together(scene.heading, scene.lighting),
    cast: digestOfFigures(staging.cast),
    location: digestOfFigures(location ? [location] : []),
    props: digestOfFigures(staging.props),
    layout: wordingDigest(shot.layoutUri),
    style: wordingDigest(staging.style),
    styleImage: wordingDigest(staging.styleUri),
    shape: wordingDigest(staging.aspectRatio),
    // The frame of a silent action was told nothing of speech, and still serves under a new line.
    ...((acting || !shot.action.trim()) && { acting: wordingDigest(acting) }),
  };
}
