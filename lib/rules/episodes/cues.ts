import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';
import { dialogueOf, isNameIn, speechesOf, type IsName } from './dialogue';
import { timelineOf } from './timeline';

export interface Cue {
  shotId: string;
  /** Empty for words that name nobody. */
  speaker: string;
  /** Not wrapped: whatever shows it knows its own width. */
  text: string;
  startMs: number;
  endMs: number;
}

/** Two rows of 42 letters, the usual limit for a subtitle. */
const MAX_COLUMNS = 84;
/** Finding a new cue takes the eye as long as this many letters, so "No." is not a flash. */
const GLANCE_COLUMNS = 12;

const WIDE = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3001-\u303f\uff01-\uff60`;
const WIDE_LETTER = new RegExp(String.raw`[${WIDE}\p{sc=Hangul}]`, 'gu');
/** Chinese and Japanese break after any letter, though not before a closing mark. */
const WORD = new RegExp(
  String.raw`(?:[「『（]?[${WIDE}][、。！？」』）…ー]{0,4}|[^\s${WIDE}]{1,60}\p{M}{0,8})\s?`,
  'gu',
);
const SENTENCE_END = /(?<!\b(?:Mrs?|Ms|Dr|St|Prof))[.!?…。！？]["'”’»」』)]*\s?$/;
const CLAUSE_END = /[,;:—–、，；：]\s?$|--\s?$/;

const columnsOf = (text: string): number => text.length + (text.match(WIDE_LETTER)?.length ?? 0);

/** How many columns from an even split it is worth going, to break after this word. */
function pauseAfter(word: string): number {
  if (SENTENCE_END.test(word)) return 45;
  return CLAUSE_END.test(word) ? 20 : 0;
}

/** Parts of about one length that each fit a subtitle, broken where the speaker would pause. */
function readableParts(speech: string): string[] {
  const text = speech.replace(/\s+/g, ' ').trim();
  let left = columnsOf(text);
  if (left <= MAX_COLUMNS) return text ? [text] : [];
  const words = text.match(WORD) ?? [];
  const parts: string[] = [];
  while (left > MAX_COLUMNS) {
    const even = left / Math.ceil(left / MAX_COLUMNS);
    let best = { count: 1, columns: 0, cost: Infinity };
    let columns = 0;
    for (const [index, word] of words.entries()) {
      columns += columnsOf(word);
      if (index > 0 && columns > MAX_COLUMNS) break;
      const cost = Math.abs(columns - even) - pauseAfter(word);
      if (cost < best.cost) best = { count: index + 1, columns, cost };
    }
    parts.push(words.splice(0, best.count).join('').trim());
    left -= best.columns;
  }
  return [...parts, words.join('').trim()].filter(Boolean);
}

function cuesOfShot(
  { id, dialogue, durationMs }: Shot,
  shotStartMs: number,
  isName: IsName,
): Cue[] {
  const parts = speechesOf(dialogue, isName).flatMap(({ speaker, text: speech }) =>
    readableParts(speech).map((text) => ({
      speaker,
      text,
      weight: columnsOf(text) + GLANCE_COLUMNS,
    })),
  );
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  const cues: Cue[] = [];
  let spoken = 0;
  for (const { speaker, text, weight } of parts) {
    spoken += weight;
    const last = cues.at(-1);
    const endMs = shotStartMs + Math.ceil((durationMs * spoken) / total);
    // Players drop a cue of no length, so words that get no time of their own join the last.
    if (last?.endMs === endMs) last.text += ` ${dialogueOf([{ speaker, aside: '', text }])}`;
    else cues.push({ shotId: id, speaker, text, startMs: last?.endMs ?? shotStartMs, endMs });
  }
  return cues;
}

/** The subtitles of an episode, in order. A shot's speeches share its time by their length. */
export function cuesOf(episode: Pick<Episode, 'scenes'>, characters: { name: string }[]): Cue[] {
  const isName = isNameIn(characters);
  return timelineOf(episode).flatMap(({ shot, startMs }) => cuesOfShot(shot, startMs, isName));
}
