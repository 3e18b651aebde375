import { directionsOf } from '@/lib/rules/episodes/directions';
import { inWords } from '@/lib/rules/list-in-words';
import type { SpokenLine } from '@/lib/rules/presence/track-scene';
import type { Direction } from './direction';
import { mannerOf } from './manner';

/** More who speak and are no characters would be a crowd. */
const MAX_EXTRAS = 8;

const VOICE_OVER = /\bv\.?o\b|voice[ -]?over|narrat|за кадром|(?<![а-яё])з\.?к|旁白|心の声|内心/i;
const TRANSMITTED =
  /phone|radio|filter|intercom|speaker|comms?\b|walkie|\bp\.?a\b|\btv\b|电话|電話/i;

function speaking(name: string, speeches: SpokenLine[], { namesIn, ongoing }: Direction): string {
  const to = speeches.flatMap((speech) => speech.to);
  const isAddress = (direction: string): boolean =>
    to.length > 0 && /^to /i.test(direction) && namesIn(direction).at(-1)?.end === direction.length;
  const manners = mannerOf(speeches, isAddress);
  const device = ongoing.devices.get(name);
  if (device && !manners.some((one) => TRANSMITTED.test(one))) manners.unshift(`on the ${device}`);
  // As in "to herself", which names no character.
  const written = to.length === 0 ? manners.find((one) => /^to /i.test(one)) : undefined;
  const whom = to.length > 0 ? `to ${inWords(to)}` : written;
  const how = manners.filter((one) => one !== written).join(', ');
  return `${name} ${speeches[0]?.isCrowd ? 'speak as one' : 'speaks'}${whom ? ` ${whom}` : ''}${how && `: ${how}`}.`;
}

function notSpeaking(name: string, { presence: { speeches, cast }, ongoing }: Direction): string {
  const others = speeches.filter(({ speaker }) => speaker && speaker !== name);
  const seen = others.filter(({ isSeen }) => isSeen);
  if (seen.length > 0) return `${name} listens to ${inWords(seen.map(({ speaker }) => speaker))}.`;
  const device = ongoing.devices.get(name);
  // A narrator's voice is laid over the picture, and nobody in it hears that.
  const heard = others.filter(
    ({ speaker, aside, to }) =>
      !cast.includes(speaker) &&
      (device || !VOICE_OVER.test(aside) || TRANSMITTED.test(aside) || to.length > 0),
  );
  if (heard.length === 0) return `${name} does not speak.`;
  const manner = heard.flatMap(directionsOf).slice(0, 3).join(', ');
  const where = device ? `on the ${device}` : 'from out of frame';
  return `${name} listens, mouth closed, to a voice ${where}${manner && ` (${manner})`}.`;
}

/** A line for each person: that they speak, how and to whom, or else that they listen. */
export function actingLines(direction: Direction): string[] {
  const { cast, speeches, references } = direction.presence;
  // Words under no name are those of whoever is alone in the frame.
  const alone = cast.length === 1 ? cast[0] : undefined;
  const seen = speeches.filter(({ isSeen }) => isSeen);
  const by = (name: string): SpokenLine[] =>
    seen.filter(({ speaker }) => (speaker || alone) === name);
  const busy = references.flatMap(({ role, names }) => (role === 'subject' ? names : []));
  const hasListeners =
    speeches.some(({ speaker }) => speaker) && !seen.some(({ isCrowd }) => isCrowd);
  const extras = new Set(
    seen.flatMap(({ speaker, isCharacter }) => (isCharacter ? [] : speaker || [])),
  );
  const speakers = cast.filter((name) => by(name).length > 0);
  return [
    ...speakers.map((name) => speaking(name, by(name), direction)),
    ...[...extras].slice(0, MAX_EXTRAS).map((name) => {
      const line = speaking(name, by(name), direction);
      return by(name)[0]?.isCrowd ? line : `${line} Draw ${name} as an extra.`;
    }),
    // Whoever the action keeps busy does that instead.
    ...cast
      .filter((name) => hasListeners && !speakers.includes(name) && !busy.includes(name))
      .map((name) => notSpeaking(name, direction)),
  ];
}
