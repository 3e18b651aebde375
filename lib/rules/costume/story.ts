// An episode as the rules for clothes, conditions and props read it: in names, and by its sentences.
import type { Steps } from '../steps';
import { sentencesOf } from '../words/sentences';
import type { Setting } from './story-time';
import type { PersonRef, Sentence } from './whose';

export interface StoryShot {
  action: string;
  dialogue: string;
  camera: string;
  /** The creator's direction, which has the last word. */
  prompt: string;
  cast: { name: string; outfit: string }[];
}

export interface StoryScene extends Setting {
  location: string;
  shots: StoryShot[];
}

export interface People {
  /** Equal for two scenes whose words mean the same people, so that what was read can be reused. */
  keyOf?: (scene: StoryScene) => Steps<string>;
  /** Does in steps what `inAction` would else do in one go, where that would take long. */
  prepare: (scene: StoryScene) => Steps;
  /** The names and the pronouns in the action of that shot of the scene. */
  inAction: (scene: StoryScene, index: number) => PersonRef[];
  named: (text: string) => PersonRef[];
}

/** Bounds the work on a sentence. The rest of a longer one is read as if it were the next. */
const MAX_SENTENCE_LENGTH = 600;
const SPOKEN = /["“][^"“”]{1,400}["”]/g;

/** What is quoted is said or read, and does not happen, so it is blanked. */
export function sentencesWith(whole: string, refs: PersonRef[], cast: string[]): Sentence[] {
  const text = whole
    .replace(SPOKEN, (words) => `"${'_'.repeat(words.length - 2)}"`)
    .replaceAll('\n', ' ');
  const sentences: Sentence[] = [];
  let [from, next, before] = [0, 0, (): string[] => (cast.length === 1 ? cast : [])];
  for (const written of sentencesOf(text)) {
    const start = text.indexOf(written, from);
    from = start + written.length;
    for (let at = start; at < from; at += MAX_SENTENCE_LENGTH) {
      const end = Math.min(from, at + MAX_SENTENCE_LENGTH);
      const own: PersonRef[] = [];
      for (let ref = refs[next]; ref && ref.start < end; ref = refs[++next])
        if (ref.start >= at) own.push({ ...ref, start: ref.start - at, end: ref.end - at });
      sentences.push({ text: text.slice(at, end), refs: own, before });
      before = own[0]?.who ?? (() => []);
    }
  }
  return sentences;
}
