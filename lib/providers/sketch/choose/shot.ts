import { sha256 } from '@/lib/platform/ids';
import type { Look } from '../look';
import { seededRandom } from '../random';
import { readActing, wordsAbout } from '../read/acting';
import { readCamera } from '../read/camera';
import { readDescription } from '../read/description';
import type { CastLine, FramePrompt, Named } from '../read/frame-prompt';
import { isInterior, readLight, readTime, readWeather } from '../read/light';
import { readScene } from '../read/scene';
import { roomKind } from '../read/things';
import { toWords } from '../read/words';
import {
  MAX_ACTORS,
  MAX_PROPS,
  type Palette,
  type Prop,
  type Shot,
  type Subject,
} from '../subject';
import { atTime, changeShot } from './change-shot';
import { chooseLook } from './look';
import { chooseProp, chooseRoom } from './things';

export const LAYOUT = 'Layout';

interface Shown {
  label: string;
  /** Null for a picture that is no sketch. */
  subject: Subject | null;
}

/** What has no picture is drawn from its name, so that it is the same in every frame. */
const seedFrom = (name: string): number => Number.parseInt(sha256(name).slice(0, 8), 16);

function lookOf({ name, description, outfit }: CastLine, shown: Shown[]): Look {
  const lookIn = (matches: (label: string) => boolean): Look | undefined =>
    shown.flatMap(({ label, subject }) =>
      matches(label) && subject && 'look' in subject ? subject.look : [],
    )[0];
  const dressed = lookIn((label) => `${name}, ${outfit}. `.startsWith(`${label}. `));
  if (outfit !== null && dressed) return dressed;
  const wishes = readDescription(description);
  const everyday =
    lookIn((label) => label === name) ??
    lookIn((label) => label.startsWith(`${name}, `)) ??
    chooseLook(
      { isCharacter: true, outfit: null },
      wishes,
      undefined,
      seededRandom(seedFrom(name)),
    );
  if (outfit === null) return everyday;
  const random = seededRandom(seedFrom(name + outfit));
  return chooseLook({ isCharacter: true, outfit }, wishes, everyday, random);
}

function propOf(named: Named, shown: Shown[], colours: Palette | string): Prop {
  const kept = shown.find(({ label }) => label === named.name)?.subject;
  if (kept && 'prop' in kept) return kept.prop;
  return chooseProp(named, colours, seededRandom(seedFrom(named.name)));
}

function placeOf(
  { location, setting, style }: FramePrompt,
  shown: Shown[],
  palette: Palette | undefined,
): Pick<Shot, 'place' | 'placeSeeds'> {
  const text = location || setting.replace(/\s[-–—]\s.*/, '');
  const seed = seedFrom(text);
  const placeSeeds = { layout: seed, detail: seed >>> 1 };
  for (const { label, subject } of shown) {
    if (!subject || !`${location}. `.startsWith(`${label}. `)) continue;
    const seeds = { placeSeeds: subject.seeds ?? placeSeeds };
    if ('room' in subject) return { place: { room: subject.room }, ...seeds };
    if ('scene' in subject)
      return { place: { scene: subject.scene, palette: subject.palette }, ...seeds };
  }
  const [name = ''] = text.split('. ');
  const isInside = isInterior(setting);
  const kind = roomKind(name, isInside ? `${text} interior` : text);
  if (kind && isInside !== false)
    return { place: chooseRoom(kind, text, palette ?? style, seededRandom(seed)), placeSeeds };
  // Outside a cafe or a shop is a street.
  const street = kind && ({ terrain: 'city', time: 'day', landmark: null } as const);
  return { place: { scene: readScene(text, street), palette }, placeSeeds };
}

/** Stages a storyboard frame. Whoever and whatever a reference shows is drawn as it is there. */
export function chooseShot(prompt: FramePrompt, shown: Shown[], palette?: Palette): Shot {
  const { action, lighting, setting, style } = prompt;
  const lines = prompt.cast.slice(0, MAX_ACTORS);
  const about = wordsAbout(
    action,
    lines.map(({ name }) => name),
  );
  const sample = shown.find(({ label }) => label === LAYOUT)?.subject;
  const layout = sample && 'shot' in sample ? sample.shot : undefined;
  const camera = readCamera(prompt.camera);
  const { place, placeSeeds } = placeOf(prompt, shown, palette);
  const shot: Shot = {
    framing: camera.framing ?? layout?.framing ?? (lines.length > 0 ? 'medium' : 'wide'),
    angle: camera.angle ?? layout?.angle,
    place: atTime(place, readTime(lighting) ?? readTime(setting)),
    placeSeeds,
    ...readLight(lighting),
    weather: readWeather(`${lighting}. ${action}. ${setting}`),
    // A shot without action is one of dialogue, and its first character is the speaker.
    cast: lines.map((line, index) => ({
      look: lookOf(line, shown),
      ...(action || index > 0 ? readActing(about[index]!) : { gesture: 'talk' }),
    })),
    props: prompt.props.slice(0, MAX_PROPS).map((named) => {
      const noun = toWords(named.name).at(-1) ?? '';
      const holder = about.findIndex((words) => words.includes(noun));
      return { ...propOf(named, shown, palette ?? style), holder: holder < 0 ? undefined : holder };
    }),
  };
  return changeShot(shot, prompt.direction);
}
