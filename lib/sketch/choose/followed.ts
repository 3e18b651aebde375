import { TO_EDIT, TO_RESEMBLE } from '@/lib/rules/drawing';
import { splitFramePrompt, type CastLine, type FramePrompt } from '../read/frame-prompt';
import { splitPrompt } from '../read/prompt';
import { MAX_ACTORS, MAX_PROPS, type Subject } from '../subject';

export interface Shown {
  label: string;
  /** Null for a picture that is no sketch. */
  subject: Subject | null;
}

type Showing<Key extends string> = Extract<Subject, Record<Key, unknown>>;

export interface FollowedInFrame {
  kind: 'frame';
  frame: FramePrompt;
  board?: Showing<'board'>;
  layout?: Subject;
  place?: Showing<'room'> | Showing<'scene'>;
  /** For each of the cast that is drawn: in the outfit that is asked for, or else in any. */
  cast: { dressed?: Showing<'look'>; everyday?: Showing<'look'> }[];
  props: (Showing<'prop'> | undefined)[];
}

/** The references that a sketch uses. It is drawn from these and its prompt alone. */
export type Followed =
  | { kind: 'change'; parent: Subject; isEdit: boolean }
  | { kind: 'sheet'; board?: Showing<'board'>; person?: Showing<'look'> }
  | FollowedInFrame;

/** The labels that lib/generation gives to these references. */
const LAYOUT = 'Layout';
const STYLE = 'Series style';

function first<Key extends string>(
  shown: Shown[],
  key: Key,
  matches: (label: string) => boolean,
): Showing<Key> | undefined {
  const found = shown.find(({ label, subject }) => matches(label) && subject && key in subject);
  return found?.subject as Showing<Key> | undefined;
}

function labelled(shown: Shown[], name: string): Subject | undefined {
  return shown.find(({ label }) => label === name)?.subject ?? undefined;
}

function picturesOf({ name, outfit }: CastLine, shown: Shown[]): FollowedInFrame['cast'][number] {
  const dressed =
    outfit !== null &&
    first(shown, 'look', (label) => `${name}, ${outfit}. `.startsWith(`${label}. `));
  if (dressed) return { dressed };
  return {
    everyday:
      first(shown, 'look', (label) => label === name) ??
      first(shown, 'look', (label) => label.startsWith(`${name}, `)),
  };
}

function inFrame(frame: FramePrompt, shown: Shown[], board?: Showing<'board'>): FollowedInFrame {
  const isLocation = (label: string): boolean => `${frame.location}. `.startsWith(`${label}. `);
  const place = first(shown, 'room', isLocation) ?? first(shown, 'scene', isLocation);
  const props = frame.props
    .slice(0, MAX_PROPS)
    .map(({ name }) => first(shown, 'prop', (label) => label === name));
  return {
    kind: 'frame',
    frame,
    // The style's colours go only to a place or a prop that has no picture of its own.
    board: place && props.every(Boolean) ? undefined : board,
    layout: labelled(shown, LAYOUT),
    place,
    cast: frame.cast.slice(0, MAX_ACTORS).map((line) => picturesOf(line, shown)),
    props,
  };
}

export function chooseFollowed(prompt: string, shown: Shown[]): Followed {
  const edited = labelled(shown, TO_EDIT);
  const parent = edited ?? labelled(shown, TO_RESEMBLE);
  if (parent) return { kind: 'change', parent, isEdit: Boolean(edited) };

  const board = first(shown, 'board', (label) => label === STYLE);
  const frame = splitFramePrompt(prompt);
  if (frame) return inFrame(frame, shown, board);
  const { kind } = splitPrompt(prompt);
  const mayShowPerson = kind === null || kind === 'Character';
  return {
    kind: 'sheet',
    board: kind === 'Style board' ? undefined : board,
    person: mayShowPerson ? first(shown, 'look', (label) => label !== STYLE) : undefined,
  };
}

function subjectsIn(followed: Followed): (Subject | undefined)[] {
  switch (followed.kind) {
    case 'change':
      return [followed.parent];
    case 'sheet':
      return [followed.board, followed.person];
    case 'frame': {
      const { board, layout, place, cast, props } = followed;
      return [board, layout, place, ...cast.map((one) => one.dressed ?? one.everyday), ...props];
    }
  }
}

/** For each reference, whether a sketch takes anything from it. */
export function whichAreFollowed(prompt: string, shown: Shown[]): boolean[] {
  // Copies, so that a picture that is sent twice is told apart from itself.
  const copies = shown.map(({ label, subject }) => ({ label, subject: subject && { ...subject } }));
  const followed = subjectsIn(chooseFollowed(prompt, copies));
  return copies.map(({ subject }) => subject !== null && followed.includes(subject));
}
