import type { ShotSize } from '@/lib/rules/episodes/camera';
import { isOffScreen, speechesOf } from '@/lib/rules/episodes/dialogue';
import { MAX_IN_A_SHOT } from '@/lib/rules/limits';
import { weightOf } from '@/lib/rules/presence/mentions';
import { isCrowd } from '@/lib/rules/words/crowds';
import type { DraftScene, DraftShot } from './draft';
import type { NameResolver } from './name-resolver';

export interface Staging {
  camera: string;
  cast: string[];
  props: string[];
}

/** What a writer asks for. Only capitals count, since "close on her heels" is no direction. */
const DIRECTIONS: [RegExp, string][] = [
  [/\b(EXTREME CLOSE|ECU\b)/, 'Extreme close-up'],
  [/\bMEDIUM CLOSE|\bMCU\b/, 'Medium close-up'],
  [/\bCLOSE([ -]?UP| ON| SHOT|R ON)|^CU\b|КРУПН|特写|アップ[。）)]/, 'Close-up'],
  [/^INSERT\b|ДЕТАЛЬ/, 'Insert'],
  [/\b(ESTABLISHING|AERIAL|EXTREME WIDE)\b|^EST[. ]|远景/, 'Extreme wide'],
  [/^WIDER?\b|\b(WIDE|LONG) (SHOT|ON)\b|ОБЩИЙ ПЛАН|全景/, 'Wide'],
  [/\bOVER (THE|\S+) SHOULDER/, 'Over the shoulder'],
  [/\b(MEDIUM|TWO)[ -]SHOT|СРЕДНИЙ ПЛАН|中景/, 'Medium'],
  [/\bP\.?O\.?V\b/, 'Medium, point of view'],
];
const ANGLE = /\b(HIGH|LOW) ANGLE\b/;

const ONE = /^(he|she|his|her|он|она)(?!\p{L})|^(彼女?[はがの]|[他她](?!们))/iu;
const SEVERAL =
  /(?<!\p{L})(they|both|everyone|each other|они|оба)(?!\p{L})|[他她]们|两人|二人|众人/iu;

/** A play's bare "Exit." is that of whoever spoke last. */
const EXIT = /^(exit|sale|sai|esce|ab|(il|elle) sort|уходит|下|退場|퇴장)[.。]?$/iu;
const ALL_EXIT = /^(exeunt|salen|saem|escono|ils sortent|уходят|同下)[.。]?$/iu;

function directionIn(text: string): string | undefined {
  return DIRECTIONS.find(([pattern]) => pattern.test(text))?.[1];
}

const distinct = (names: string[]): string[] => [...new Set(names)].slice(0, MAX_IN_A_SHOT);

interface Moment {
  isFirst: boolean;
  castSize: number;
  speakers: number;
  /** The speaker has not spoken in this scene before. */
  isNewVoice: boolean;
  showsProp: boolean;
}

function sizeFor({ isFirst, castSize, speakers, isNewVoice, showsProp }: Moment): ShotSize {
  if (isFirst || castSize > 2) return 'Wide';
  if (speakers === 1 && castSize === 1) return isNewVoice ? 'Medium close-up' : 'Close-up';
  if (castSize > 0) return 'Medium';
  return showsProp ? 'Insert' : 'Wide';
}

/** Who and what is in each shot of a scene, and how near the camera is. */
export function stageScene(
  { heading, shots, present = [] }: DraftScene,
  resolver: NameResolver,
): (Staging & { shot: DraftShot })[] {
  const known = (names: string[]): string[] =>
    names.flatMap((name) => resolver.characterOf(name) ?? []);
  const beats = shots.map((shot, index) => {
    const { action, dialogue } = shot;
    // Under the heading "MARA", the action may go on with "looks up".
    const text = index === 0 && /^\p{Ll}/u.test(action) ? `${heading} ${action}` : action;
    const seen = speechesOf(dialogue, resolver.isName).filter((speech) => !isOffScreen(speech));
    const mentions = resolver
      .charactersIn(text)
      .map((one) => ({ name: one.value, weight: weightOf(text, one) }));
    return {
      shot,
      action,
      mentions,
      isChorus: seen.some(({ speaker }) => isCrowd(speaker) && !resolver.isName(speaker)),
      speakers: distinct(known(seen.map(({ speaker }) => speaker))),
    };
  });
  const inScene = new Set([
    ...known(present),
    ...beats.flatMap(({ mentions, speakers }) => [
      ...speakers,
      ...mentions.flatMap(({ name, weight }) => (weight === 'sure' ? name : [])),
    ]),
  ]);
  const [entered, heard] = [new Set(known(present)), new Set<string>()];
  let previous: string[] = [];

  return beats.map(({ shot, action, mentions, isChorus, speakers }, index) => {
    const named = mentions.flatMap(({ name, weight }) =>
      weight !== 'none' && inScene.has(name) ? name : [],
    );
    const isFirst = index === 0;
    // A scene that opens on a line opens on both sides of the conversation.
    const listeners = isFirst && !action ? [...entered, ...(beats[1]?.speakers ?? [])] : [];
    const meant =
      isChorus || SEVERAL.test(action) || ALL_EXIT.test(action)
        ? [...(entered.size > 1 ? entered : inScene)]
        : ONE.test(action) || EXIT.test(action) || (!action && speakers.length === 0)
          ? previous.slice(0, 1)
          : [];
    const cast = distinct([
      ...speakers,
      ...(named.length > 0 && !ONE.test(action) ? [] : meant),
      ...named,
      ...listeners,
    ]);
    const props = distinct(resolver.propsIn(action).map(({ value }) => value));
    const size = sizeFor({
      isFirst,
      castSize: cast.length,
      speakers: speakers.length,
      isNewVoice: speakers.some((name) => !heard.has(name)),
      showsProp: props.length > 0,
    });
    for (const name of speakers) heard.add(name);
    for (const name of cast) entered.add(name);
    if (cast.length > 0) previous = cast;
    const camera = directionIn(action) ?? (isFirst ? directionIn(heading) : undefined) ?? size;
    const angle = ANGLE.exec(action)?.[0].toLowerCase();
    return { shot, camera: angle ? `${camera}, ${angle}` : camera, cast, props };
  });
}
