// Which props are in each shot: those that its action names, those that it calls "it", and those
// that someone in it still carries.
import { sentencesWith, type People, type StoryScene, type StoryShot } from '../costume/story';
import { isAtLeast, isElsewhen, lapseOpening, timeOf, type StoryTime } from '../costume/story-time';
import { namedAt, nearestTo, subjectAt, type PersonRef, type Sentence } from '../costume/whose';
import { SYLLABIC, wordsIn } from '../costume/words';
import { cameraSetupOf } from '../episodes/camera';
import { titleCardOf } from '../episodes/title-card';
import { MAX_IN_A_SHOT } from '../limits';
import type { Steps } from '../steps';
import { isBodyPart, isPerson } from '../words/spaced-words';
import { handlingOf, type Handling } from './handling';
import type { FindProps } from './prop-mentions';

const IT = /\bit\b(?!['’]ll)/gi;
/** "It is raining" and "they make it" have no thing in them. */
const EMPTY_BEFORE =
  /\b(?:mak(?:es?|ing)|made|los(?:es|ing)|means?|believes?|gets?|knows?|says?|likes?|hates?|worth|about|over|thinks?|hears?|feels?|forgets?|helps?|at|for|does|did|do|stand|wings?) $/i;
const EMPTY_AFTER =
  /^(?:['’]s| is| was| has been| seems| gets| takes| starts| begins| turns out| looks like| feels| rains| pours| snows)\b(?! (?:still |now |very )?(?:empty|heavy|broken|locked|open|lit|loaded|blank|cracked|warm|hot|full|glowing|ticking|ringing))/i;
const THING =
  /\b(?:an?|the|his|her|their) ((?:[a-z-]+ ){0,2}?[a-z-]+?)(?= ?[,.;!?]|$| (?:and|on|in|to|with|from|of|at|is|\w+s)\b)/gi;
const AFTER_PREPOSITION =
  /\b(?:on|in|into|onto|to|at|from|under|over|by|of|with|behind|beside|across|through|against|toward|towards|off|for|inside|near|above) $/i;
const NEARLY = /\b(?:nearly|almost|not|never|\w+n['’]t|refuses to)(?: [\w'’]+){1,4} $/i;
const FIXTURE = /\b(?:door|gate|window|hatch|drawer|cupboard|fridge)\b/i;
const MOVES_FIXTURE =
  /\b(?:open|clos|shut|slam|lock|unlock|knock|push|kick|bolt|tr[iy])\w*(?: on)? $/i;
/** "It" reaches back over so many shots with action, and any speeches between them. */
const REACH = 2;
/** Taken this near the end of a scene, a thing is taken along. */
const PARTING_SHOTS = 3;
/**
 * For how many shots a thing stays in hand while the script says no more of it. Scripts seldom say
 * that what was only picked up or read is put down again.
 */
const LASTS: Partial<Record<Handling, number>> = {
  uses: 2,
  takes: 6,
  gives: Infinity,
  brings: Infinity,
  carries: Infinity,
};

/** It has room for a face alone. */
const isClose = ({ camera }: StoryShot): boolean =>
  /^(?:Extreme c|C)lose-up$/.test(cameraSetupOf(camera).size ?? '');

/** Whether the text names another thing that a later "it" would mean. */
function hasOtherThing(text: string, orPlaces: boolean): boolean {
  return [...text.matchAll(THING)].some(({ 1: phrase = '', index }) => {
    const noun = wordsIn(phrase).at(-1)?.text ?? '';
    const isPlace = AFTER_PREPOSITION.test(text.slice(Math.max(0, index - 10), index));
    return (
      (isPlace ? orPlaces && FIXTURE.test(phrase) : true) &&
      !isPerson(noun) &&
      !isBodyPart(noun) &&
      !/^(?:head|hand|breath|moment|beat|time|look|step)$|[^s]s$/.test(noun)
    );
  });
}

function receiverOf(sentence: Sentence, start: number, end: number): string[] {
  const to = /^ (?:\w+ ){0,3}?(?:to|into) /.exec(sentence.text.slice(end, end + 40));
  if (to) return namedAt(sentence, end + to[0].length);
  const before = sentence.refs.findLast(
    (ref) => ref.end < start && /^ (?:an?|the|his|her|their) /i.test(sentence.text.slice(ref.end)),
  );
  return before?.who() ?? [];
}

/** Undefined where the prop stays with whoever has it. */
function holdersAfter(
  handling: Handling | undefined,
  sentence: Sentence,
  start: number,
  end: number,
): string[] | undefined {
  if (handling === 'releases' || handling === 'lacks') return [];
  if (handling === 'gives') return receiverOf(sentence, start, end);
  if (handling === undefined || handling === 'finds') return undefined;
  const { text, refs, before } = sentence;
  if (SYLLABIC.test(text)) return nearestTo(sentence, start);
  // Scripts drop the subject of one who goes on acting: "Grabs the lantern."
  const hasNoSubject =
    !refs.some((ref) => ref.end < start - 1) &&
    /^(?!an? |the )\p{L}+(?: up| out)? \p{L}+ $/iu.test(text.slice(0, start));
  return hasNoSubject ? before() : subjectAt(sentence, start);
}

class Follower {
  /** For each prop that is carried: by whom, and the number of the last shot that told of it. */
  readonly #carried = new Map<string, { by: string[]; told: number; lasts: number }>();
  readonly #lastNamed = new Map<string, number>();
  #it: { prop: string; age: number; isBesideFixture: boolean } | undefined;
  #time: StoryTime = {};
  #wasElsewhen = false;
  #count = 0;

  constructor(readonly find: FindProps) {}

  enter(scene: StoryScene): void {
    const { lapse, ...time } = timeOf(scene, this.#time);
    const breaks = isAtLeast(lapse, 'hours') || isElsewhen(scene) !== this.#wasElsewhen;
    for (const [prop, { told }] of this.#carried)
      if (breaks || (lapse !== 'none' && this.#count - told >= PARTING_SHOTS))
        this.#carried.delete(prop);
    [this.#time, this.#wasElsewhen] = [time, isElsewhen(scene)];
    if (lapse !== 'none') this.#it = undefined;
  }

  #handle(sentence: Sentence, prop: string, start: number, end: number): Handling | undefined {
    const { text } = sentence;
    const handling = handlingOf(text.slice(0, start), text.slice(end, end + 60));
    const held = this.#carried.get(prop)?.by ?? [];
    // "He nearly drops it" leaves it in his hands.
    const isDone = !NEARLY.test(text.slice(Math.max(0, start - 50), start));
    const by = isDone ? (holdersAfter(handling, sentence, start, end) ?? held) : held;
    const lasts = Math.max(
      LASTS[handling ?? 'uses'] ?? 0,
      by === held || by.join() === held.join() ? (this.#carried.get(prop)?.lasts ?? 0) : 0,
    );
    if (by.length > 0) this.#carried.set(prop, { by, told: this.#count, lasts });
    else this.#carried.delete(prop);
    return handling;
  }

  #read(sentence: Sentence, seen: Set<string>): void {
    const { text } = sentence;
    const named = this.find(text).map(({ value, start, end }) => {
      const [prop = ''] = value.toSorted(
        (a, b) => (this.#lastNamed.get(b) ?? 0) - (this.#lastNamed.get(a) ?? 0),
      );
      return { prop, start, end };
    });
    const its = [...text.matchAll(IT)].map(({ index }) => ({
      prop: '',
      start: index,
      end: index + 2,
    }));
    let from = 0;
    for (const { prop: given, start, end } of [...named, ...its].sort(
      (a, b) => a.start - b.start,
    )) {
      const lead = text.slice(from, start);
      // "Unlocks the door with the key" is still about the key, and "the bread, and eats it" is not.
      if (!given && hasOtherThing(lead, false)) this.#it = undefined;
      const isFixture =
        MOVES_FIXTURE.test(lead) && (this.#it?.isBesideFixture || FIXTURE.test(lead));
      const isEmpty =
        (EMPTY_BEFORE.test(lead) &&
          !/\b(?:look|star|glanc|peer|squint|point|gaz|reach)\w*(?: \w+)? (?:at|for) $/.test(
            lead,
          )) ||
        EMPTY_AFTER.test(text.slice(end, end + 30));
      const prop = given || (isEmpty || isFixture ? undefined : this.#it?.prop);
      if (!prop) continue;
      from = end;
      const isThere = this.#handle(sentence, prop, start, end) !== 'lacks';
      if (isThere) seen.add(prop);
      this.#lastNamed.set(prop, this.#count);
      this.#it = isThere ? { prop, age: 0, isBesideFixture: FIXTURE.test(text) } : undefined;
    }
    if (from === 0 && this.#it && hasOtherThing(text, true)) this.#it = undefined;
  }

  see(shot: StoryShot, refs: () => PersonRef[]): string[] {
    const { action, cast } = shot;
    this.#count++;
    if (lapseOpening(action)) this.#carried.clear();
    if (titleCardOf(shot) !== undefined) return [];
    if (action && this.#it && ++this.#it.age > REACH) this.#it = undefined;
    const names = cast.map(({ name }) => name);
    const seen = new Set<string>();
    if (action && (this.#it || this.find(action).length > 0))
      for (const sentence of sentencesWith(action, refs(), names)) this.#read(sentence, seen);
    for (const [prop, { by, told, lasts }] of this.#carried) {
      if (this.#count - told > lasts) this.#carried.delete(prop);
      else if (by.some((name) => names.includes(name)) && (lasts === Infinity || !isClose(shot)))
        seen.add(prop);
    }
    return [...seen].slice(0, MAX_IN_A_SHOT);
  }
}

/** The names of the props in each shot of all the scenes. */
export function* followProps(
  find: FindProps,
  scenes: Iterable<StoryScene>,
  people: People,
): Steps<string[][]> {
  const follower = new Follower(find);
  const byShot: string[][] = [];
  for (const scene of scenes) {
    yield* people.prepare(scene);
    follower.enter(scene);
    for (const [index, shot] of scene.shots.entries()) {
      byShot.push(follower.see(shot, () => people.inAction(scene, index)));
      yield;
    }
  }
  return byShot;
}

/**
 * A shot's props once its words have changed what the rules make of it, from `was` to `is`. What a
 * person has added or taken out stays so: `had` are its props before the change.
 */
export function propsAfter(
  props: string[],
  { had, was, is }: Record<'had' | 'was' | 'is', string[]>,
): string[] {
  const kept = props.filter((name) => is.includes(name) || !was.includes(name));
  const added = is.filter((name) => had.includes(name) || !was.includes(name));
  return [...new Set([...kept, ...added])].slice(0, MAX_IN_A_SHOT);
}
