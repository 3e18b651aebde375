import { TO_EDIT, TO_FIX, TO_RESEMBLE } from '@/lib/rules/drawing';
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

/** A sketch whose people are redrawn from their references. */
export type FollowedInFix =
  | ({ kind: 'fix frame'; parent: Showing<'shot'> } & Pick<FollowedInFrame, 'frame' | 'cast'>)
  | {
      kind: 'fix sheet';
      parent: Showing<'look'>;
      face?: Showing<'look'>;
      dressed?: Showing<'look'>;
    };

/** The references that a sketch uses. It is drawn from these and its prompt alone. */
export type Followed =
  | { kind: 'change'; parent: Subject; isEdit: boolean }
  | { kind: 'sheet'; board?: Showing<'board'>; person?: Showing<'look'> }
  | FollowedInFrame
  | FollowedInFix;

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

function inFix(prompt: string, shown: Shown[]): FollowedInFix | undefined {
  const parent = labelled(shown, TO_FIX);
  const frame = splitFramePrompt(prompt);
  if (parent && 'shot' in parent && frame)
    return { kind: 'fix frame', parent, frame, cast: inFrame(frame, shown).cast };
  if (!parent || !('look' in parent)) return undefined;
  const { name, outfit } = splitPrompt(prompt);
  const { dressed } = picturesOf(
    { name: name.trim(), description: '', outfit: outfit?.trim() ?? null },
    shown,
  );
  const face = first(shown, 'look', (label) => label !== TO_FIX);
  return { kind: 'fix sheet', parent, face, dressed: outfit === null ? face : dressed };
}

export function chooseFollowed(prompt: string, shown: Shown[]): Followed {
  const fix = inFix(prompt, shown);
  if (fix) return fix;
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
    person: mayShowPerson
      ? first(shown, 'look', (label) => ![STYLE, TO_FIX].includes(label))
      : undefined,
  };
}

function subjectsIn(followed: Followed): (Subject | undefined)[] {
  switch (followed.kind) {
    case 'change':
      return [followed.parent];
    case 'sheet':
      return [followed.board, followed.person];
    case 'fix sheet':
      return [followed.parent, followed.face, followed.dressed];
    case 'fix frame':
      return [followed.parent, ...followed.cast.map((one) => one.dressed ?? one.everyday)];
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
