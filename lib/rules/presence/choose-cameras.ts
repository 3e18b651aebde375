// Chooses a camera for each shot of a scene, as a storyboard artist would cover it.
import {
  withCameraSetup,
  type CameraSetup,
  type ShotAngle,
  type ShotSize,
} from '../episodes/camera';
import { TITLE_CARD, titleCardOf } from '../episodes/title-card';
import { lowerCased } from './read-action';
import type { Presence, ShotWords } from './track-scene';

/** What a writer asks for. Only capitals count, since "close on her heels" is no direction. */
const SIZES: [RegExp, ShotSize][] = [
  [/\b(EXTREME CLOSE|ECU\b)/, 'Extreme close-up'],
  [/\bMEDIUM CLOSE|\bMCU\b/, 'Medium close-up'],
  [
    /\bCLOSE([ -]?UP| ON| SHOT|R ON)|^CLOSER? ?[-–—:]|^CU\b|\bTIGHT ON\b|КРУПН|特写|アップ[。）)]/,
    'Close-up',
  ],
  [/^INSERT\b|ДЕТАЛЬ/, 'Insert'],
  [/\b(ESTABLISHING|AERIAL|EXTREME WIDE)\b|^EST[. ]|远景/, 'Extreme wide'],
  [/^WIDER?\b|\b(WIDE|LONG) (SHOT|ON)\b|\bPULL BACK\b|ОБЩИЙ ПЛАН|全景/, 'Wide'],
  [/\bFULL SHOT\b/, 'Full'],
  [/\bMEDIUM[ -]SHOT|^MEDIUM\b|СРЕДНИЙ ПЛАН|中景/, 'Medium'],
];
const FRAMINGS: [RegExp, CameraSetup['framing']][] = [
  [/\bOVER[ -](THE|\S{1,30})[ -]SHOULDER|\bOTS\b/, 'Over the shoulder'],
  [/\b(TWO|2)[ -]SHOT/, 'Two-shot'],
  [/\bP\.?O\.?V\b|\bPOINT OF VIEW\b/, 'Point of view'],
];
const ANGLES: [RegExp, ShotAngle][] = [
  [/\bHIGH[ -]ANGLE\b|\bFROM ABOVE\b|俯拍/, 'High angle'],
  [/\bLOW[ -]ANGLE\b|\bFROM BELOW\b|仰拍/, 'Low angle'],
  [/^OVERHEAD\b(?!,)|\bOVERHEAD (SHOT|VIEW|ANGLE)|\bBIRD['’]?S[ -]EYE|\bTOP[ -]DOWN\b/, 'Overhead'],
  [/\b(DUTCH|CANTED) (ANGLE|TILT)\b/, 'Dutch angle'],
];

/** The angle that an action calls for: up at a threat, and down at someone who is brought low. */
const MOODS: [RegExp, ShotAngle][] = [
  [
    /\b(?:towers?|towering|looms?|looming|stands|standing|rears up) (?:over|above)\b|\bdraws (?:him|her)self up\b|\bfull height\b/,
    'Low angle',
  ],
  [
    /\b(?:cowers?|cowering|huddles?|curled up|curls up|sprawled|crumples|collapses|(?:sinks|drops|falls) to (?:his|her|their) knees|(?:lies|lying) (?:on|in|awake|still|face))\b/,
    'High angle',
  ],
  [
    /\b(?:(?:room|world) (?:spins|tilts|swims)|dizzy|woozy|(?:deck|ship|floor) (?:lurches|tilts|heaves))\b/,
    'Dutch angle',
  ],
];

const MOVES =
  /\b(?:runs?|running|sprints?|races?|chases?|climbs?|jumps?|leaps?|dives?|falls?(?! across| on (?:his|her) face)|dances?|fights?|walks?|paces?|crosses|strides?|rides?|swims?|crawls?|drags?|kicks?|tackles?|charges?|lunges?|wades?|collapses|sprawled|lies|enter|exit|exeunt)\b/;
const FACE =
  /\b(?:eyes|face|tears?|smiles?|grins?|frowns?|blinks?|winces?|swallows|jaw|lips?|blushes|pales|realiz(?:es|ation)|realis(?:es|ation)|expression)\b/;
const PLACE =
  /\b(?:sky|sun|moon|stars|rain|snow|fog|wind|storm|thunder|lightning|sea|waves?|horizon|street|road|city|town|village|field|forest|hills?|crowd|room|hall|house|building|lights|empty|deserted|outside|distance|dawn|night|cars?|truck|train|bus|boat|ship|explodes|explosion|sign of|gone)\b/;
const SMALL_THING =
  /^(?:the|an?|his|her|its|on the|\S+'s) (?:[a-z-]+ ){0,2}(?:phone|screen|clock|watch|letter|note|photo|photograph|key|keys|ring|coin|cup|mug|glass|kettle|candle|match|knife|gun|handle|knob|lock|needle|dial|button|page|envelope|card|map|drop|bell)\b/;
const INTENSE =
  /\b(?:whisper\w*|quiet\w*|soft\w*|tears?|tearful|crying|sobbing|breaking|terrified|afraid|scared|furious|cold\w*|realiz\w+|realis\w+|stunned|barely|trembling|shaken)\b/;

/** After this many lines in singles, the audience is shown again where everyone stands. */
const LINES_BETWEEN_MASTERS = 6;

const firstIn = <Term>(table: [RegExp, Term][], text: string): Term | undefined =>
  table.find(([pattern]) => pattern.test(text))?.[1];

function askedFor(text: string): CameraSetup {
  if (!/\p{Lu}{2}|P\.O|[^\0-\u2fff]/u.test(text)) return {};
  return {
    size: firstIn(SIZES, text),
    framing: firstIn(FRAMINGS, text),
    angle: firstIn(ANGLES, text),
  };
}

export interface ShotToCover extends ShotWords {
  presence: Presence;
  showsProp: boolean;
}

function forAction({ action, presence, showsProp }: ShotToCover, text: string): CameraSetup {
  const { shown, implied, references, hasStranger, present } = presence;
  const people = shown.length > 0 ? shown : implied;
  const isMoving = references.some(({ move }) => move) || MOVES.test(text);
  if (people.length > 2) return { size: 'Wide' };
  if (people.length === 2)
    return isMoving ? { size: 'Wide' } : { size: 'Medium', framing: 'Two-shot' };
  if (people.length === 0) {
    if (hasStranger) return { size: isMoving ? 'Wide' : 'Medium' };
    if (showsProp || SMALL_THING.test(text)) return { size: 'Insert' };
    // A wide shot of nobody would say that the room has emptied.
    const isPlace = present.length === 0 || PLACE.test(text) || !/\p{Ll}/u.test(action);
    return { size: isPlace ? 'Wide' : 'Medium' };
  }
  // "Her hands tremble" and "Greg's face falls" show a part of someone.
  const seen = references.filter(({ isShown }) => isShown);
  const isPart = seen.length > 0 && seen.every(({ role }) => role === 'owner');
  if (isPart && (FACE.test(text) || seen.some(({ isDetail }) => isDetail)))
    return { size: 'Close-up' };
  if (isMoving) return { size: 'Full' };
  if (!text) return { size: 'Medium close-up' };
  return { size: FACE.test(text) && !hasStranger && text.length < 80 ? 'Close-up' : 'Medium' };
}

/** A conversation goes from both, over each one's shoulder, to singles, and now and then back. */
class Coverage {
  /** Pairs whom a frame has shown together since anyone came or went. */
  private readonly together = new Set<string>();
  /** How many lines each has spoken to each. */
  private readonly lines = new Map<string, number>();
  private sinceMaster = 0;

  saw(people: string[], hasMoved: boolean): void {
    if (hasMoved) this.together.clear();
    if (people.length < 2) return;
    this.sinceMaster = 0;
    const few = people.slice(0, 6);
    for (const one of few) for (const other of few) this.together.add(`${one}\n${other}`);
  }

  cover({ shown: [speaker = ''], company, speeches }: Presence): CameraSetup {
    const { to = [], aside = '' } = speeches.find((one) => one.speaker === speaker) ?? {};
    const listener = to.find((name) => name === company[0]);
    const pair = `${speaker}\n${listener ?? ''}`;
    const count = this.lines.get(pair) ?? 0;
    this.lines.set(pair, count + 1);
    if (INTENSE.test(aside.toLowerCase())) return { size: 'Close-up' };
    if (!listener) return { size: count === 0 ? 'Medium close-up' : 'Close-up' };
    const isDue = !this.together.has(pair) || ++this.sinceMaster > LINES_BETWEEN_MASTERS;
    if (to.length > 1 || isDue) {
      const isGroup = to.length > 1 || (company.length > 1 && this.together.has(pair));
      this.saw([speaker, ...(isGroup ? company : [listener])], false);
      return isGroup ? { size: 'Wide' } : { size: 'Medium', framing: 'Two-shot' };
    }
    if (count === 0) return { size: 'Medium close-up', framing: 'Over the shoulder' };
    return { size: count < 3 ? 'Medium close-up' : 'Close-up' };
  }
}

const wordings = new Map<string, string>();

/** There are only so many setups, and a long script has thousands of shots. */
function wordingOf(setup: CameraSetup): string {
  const key = [setup.size, setup.framing, setup.angle].join();
  const wording = wordings.get(key) ?? withCameraSetup('', setup);
  wordings.set(key, wording);
  return wording;
}

/** A camera for each shot. What the writer asks for in the action or the heading counts first. */
export function chooseCameras(heading: string, shots: ShotToCover[]): string[] {
  const coverage = new Coverage();
  let isOpen = false;
  return shots.map((shot) => {
    if (titleCardOf(shot) !== undefined) return TITLE_CARD;
    const { action, presence } = shot;
    const { shown, company, references, viewer } = presence;
    const text = lowerCased(action);
    const isFirst = !isOpen;
    isOpen = true;
    const [own, above] = [askedFor(action), isFirst ? askedFor(heading) : {}];
    const size = own.size ?? above.size;
    const framing = own.framing ?? above.framing ?? (viewer ? 'Point of view' : undefined);
    const isLine = !action && shown.length === 1;
    let setup: CameraSetup;
    if (size ?? framing) setup = { size: size ?? 'Medium', framing };
    else if (isFirst) setup = { size: 'Wide' };
    else setup = isLine ? coverage.cover(presence) : forAction(shot, text);
    if (isFirst && !action) coverage.saw([...shown, ...company], false);
    else if (!isLine)
      coverage.saw(
        shown,
        references.some(({ move }) => move === 'enters'),
      );
    const mood = shown.length > 0 && setup.size !== 'Insert' ? firstIn(MOODS, text) : undefined;
    return wordingOf({ ...setup, angle: own.angle ?? above.angle ?? mood });
  });
}
