import { cameraSetupOf } from '@/lib/rules/episodes/camera';
import type { Eyeline } from '@/lib/rules/episodes/eyelines';
import { inWords } from '@/lib/rules/list-in-words';
import type { StoredShot } from '@/lib/rules/patches/stored-episode';
import type { Presence } from '@/lib/rules/presence/track-scene';
import type { Direction } from './direction';

/** Whose back is to the camera: the one that the camera names, or else one who does not speak. */
function nearestIn(
  camera: string,
  { presence: { cast, speeches }, namesIn }: Direction,
): string | undefined {
  if (cast.length < 2 || cameraSetupOf(camera).framing !== 'Over the shoulder') return undefined;
  const named = namesIn(camera).filter(({ names: [name = ''] }) => cast.includes(name));
  const isOwner = ({ start, end }: (typeof named)[number]): boolean =>
    /^['’]s?(?: \w+)? shoulder/i.test(camera.slice(end)) ||
    /\b(?:over|ots|behind|of|past) $/i.test(camera.slice(Math.max(0, start - 9), start));
  const faced = named[0]?.names[0] ?? speeches.find(({ isSeen }) => isSeen)?.speaker ?? cast[0];
  return named.find(isOwner)?.names[0] ?? cast.find((name) => name !== faced);
}

/** What the camera's term means for these people. */
export function viewpointOf({ camera }: StoredShot, direction: Direction): string {
  const { viewer } = direction.presence;
  if (viewer) return `Through the eyes of ${viewer}.`;
  const nearest = nearestIn(camera, direction);
  return nearest
    ? `From behind ${nearest}, whose head and shoulder are in the near foreground.`
    : '';
}

const LOOKS_AWAY =
  /\b(?:not|without|never) (?:\w+ )?(?:look|turn|meet)|\blooking (?:away|down|up|out)|\beyes (?:on|closed|shut|down)|\bback (?:to|turned)|\breading\b/i;

function look({ name, faces, looksAt }: Eyeline, { viewer, speeches }: Presence): string {
  if (speeches.some(({ speaker, aside }) => speaker === name && LOOKS_AWAY.test(aside))) return '';
  if (viewer && looksAt.includes(viewer)) return 'looking into the camera';
  if (!faces) return '';
  return looksAt.length > 0
    ? `looking screen ${faces} toward ${inWords(looksAt)}`
    : `angled toward screen ${faces}`;
}

/** Empty where the shot's own words say otherwise, since a model cannot follow both. */
export function sidesOf(
  { layoutUri }: StoredShot,
  { eyelines, crossing, presence }: Direction,
): string {
  if (crossing || eyelines.length === 0) return '';
  const looks = eyelines.map((one) => ({ ...one, how: look(one, presence) }));
  const sentences =
    eyelines.length <= 2
      ? looks.map(({ name, side, how }) => `${name} is screen ${side}${how && `, ${how}`}.`)
      : [
          `From screen left to right: ${eyelines.map(({ name }) => name).join(', ')}.`,
          ...looks.flatMap(({ name, how }) => (how ? `${name} is ${how}.` : [])),
        ];
  return [
    ...sentences,
    ...(layoutUri ? ['Where the layout differs, follow the layout.'] : []),
  ].join(' ');
}

/** The place's own description holds no crowd, and a market must not empty after its first shot. */
export function backgroundOf({ camera }: StoredShot, { ongoing: { crowd } }: Direction): string {
  if (!crowd) return '';
  const isTight = ['Close-up', 'Extreme close-up', 'Insert'].includes(
    cameraSetupOf(camera).size ?? '',
  );
  return isTight ? '' : `The ${crowd} of this scene, as extras.`;
}

/** Below this width over height, a frame is for a phone, whose captions cover its foot. */
const PHONE_RATIO = 0.6;

/** "Wide" is avoided, which a model would take for the size of the shot. */
export function shapeOf(aspectRatio: string): string {
  const [across = 1, down = 1] = aspectRatio.split(':').map(Number);
  if (across > down) return `Horizontal ${aspectRatio}, composed on the thirds.`;
  if (across === down) return 'Square, with its subjects close together.';
  const upright = `Vertical ${aspectRatio}, staged in depth rather than side by side.`;
  return across / down < PHONE_RATIO
    ? `${upright} Keep faces and the action above the bottom quarter, where captions are added later.`
    : upright;
}
