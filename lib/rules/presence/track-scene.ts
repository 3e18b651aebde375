// Follows a scene's entrances and exits, and says whom the words of each shot show.
import { isOffScreen, speechesOf, type Speech } from '../episodes/dialogue';
import { titleCardOf } from '../episodes/title-card';
import { isCrowd } from '../words/crowds';
import { castOf, setupOf } from './framing';
import * as phrases from './phrases';
import { lowerCased, readAction, type Action, type Role, type Term } from './read-action';
import type { Roster } from './roster';
import { isStranger, SceneState, type Context } from './scene-state';

export interface ShotWords {
  action: string;
  dialogue: string;
  camera?: string;
  prompt?: string;
  /** The cast, if a person chose it. Those are then in the scene, and its pronouns mean them. */
  cast?: string[];
}

export interface SceneWords {
  heading: string;
  /** Those whom the script lists under the heading. */
  present?: string[];
  /** Those with whom the scene before ended, for one that opens with "They run on". */
  before?: string[];
  shots: ShotWords[];
}

/** Words of the action that mean characters. The offsets are into the action. */
export interface Reference {
  start: number;
  end: number;
  names: string[];
  kind: Term['kind'];
  role: Role;
  isShown: boolean;
  /** Only a hand or a foot is shown. */
  isDetail?: boolean;
  move?: Term['move'];
}

export interface SpokenLine extends Speech {
  /** `speaker` is then the series' name. */
  isCharacter: boolean;
  /** Several who speak as one, as "ALL" or "Villagers". */
  isCrowd: boolean;
  isSeen: boolean;
  /** Empty for words to nobody, or to oneself. Someone on the phone is not `present`. */
  to: string[];
}

/** A pronoun that may mean someone other than `name`. With no name, nobody in the scene fits it. */
export interface Doubt {
  word: string;
  name?: string;
  others: string[];
}

export type Absence = 'absent' | 'left' | 'named' | 'heard' | 'viewer';

export interface Presence {
  /** Those in the frame: `shown`, and whom its camera adds. */
  cast: string[];
  /** Those whom the words show or who speak on screen. */
  shown: string[];
  /** Those in the scene at this shot, in the frame or not. */
  present: string[];
  /** Whom a wider frame would add, nearest first. */
  company: string[];
  /** Whom the camera rests on where the words show nobody, as in "Silence." or a line from off screen. */
  implied: string[];
  /** Whose point of view it is. */
  viewer?: string;
  /** The words show someone who is no character. */
  hasStranger: boolean;
  speeches: SpokenLine[];
  references: Reference[];
  /** Those whom the words keep out of the frame, and how. */
  unseen: ReadonlyMap<string, Absence>;
  doubts: Doubt[];
}

interface Beat {
  shot: ShotWords;
  action: Action;
  /** How much of `action.text` is the heading's. */
  lead: number;
  speeches: SpokenLine[];
  isTitleCard: boolean;
  isInsert: boolean;
}

/** A play's bare "Exit." is that of whoever spoke last. */
const EXIT = /^(exit|sale|sai|esce|ab|(il|elle) sort|уходит|下|退場|퇴장)[.。]?$/;
const ALL_EXIT = /^(exeunt( omnes| all)?|salen|saem|escono|ils sortent|уходят|同下)[.。]?$/;
const PAUSE =
  /^(?:(?:an?|another|then) )?(?:(?:long|short|brief|awkward|tense|heavy|stunned|uncomfortable|dead),? ){0,2}(?:beat|pause|silence|moment|no (?:answer|reply|response)|nothing|пауза|молчание|pausa|silencio|沉默|間)(?: passes)?[.…。!]*$|^back to scene/;
/** Scripts drop the subject of one who goes on acting: "Turns to the window." */
const NO_SUBJECT =
  /^(?:(?:then|and|[a-z]+ly),? )?(?:(?:looks|turns|sits|stands|nods|smiles|shrugs|sighs|takes|picks|puts|pulls|opens|closes|reaches|grabs|stares|walks|runs|stops|waits|listens|thinks|hesitates|tries|checks|reads|drinks|gets|goes|leans|kneels|hangs up|shakes|wipes|holds|sets|throws|finds|sees|exits|leaves(?=[.,]))\b(?! (?:of|are)\b)|[a-z]{3,12}s (?:it|them|him|her|his|himself|herself)\b|(?:shivering|trembling|panting|smiling|crying|breathless|stunned)[.,])/;
const INSERT = /^(?:INSERT\b|ДЕТАЛЬ)/;
/** As "CLOSE ON MARA" does, it says whom the frame holds. */
const CLOSE_ON =
  /^(?:(?:LOW|HIGH) ANGLE, )?(?:(?:EXTREME |MEDIUM )?CLOSE(?:R|[ -]?UP)?|[EM]?CU|TIGHT)\b(?: ON|:| [-–—]+)? (?:THE )?$/;
const TO_SELF =
  /\b(?:to (?:him|her|them)?self|to (?:the )?(?:camera|audience|no one|nobody)|sotto|under (?:his|her) breath|praying)\b|^aside$|自言自语|独白|про себя|aparte/;
const TO_ALL = /\bto (?:all|everyone|everybody|both|the (?:room|group|others|class|crew))\b/;
const ON_A_LINE = /\b(?:phone|radio|walkie|intercom|comms?|headset|mic|receiver)\b/;
const CALL =
  /\b(?:intercut|split[ -]screen|dials|(?:phone|video) call|(?:answers|picks up|into|on|over) (?:the |his |her )?(?:cell ?)?(?:phone|radio|walkie)|phone (?:to|at) (?:his|her) ear)\b/;
const VOICE_OVER = /\bv\.?o\b|voice[ -]?over|旁白|за кадром/;
const ALL_SPEAK =
  /^(?:all|both|every|together|(?:in )?unison|omnes)|^[^a-z]|^(?:tod|amb|tou|tutt|alle|beide)/;

const distinct = (names: string[]): string[] => [...new Set(names)];

/** "Mara and Pim" are two speakers. */
function linesOf(dialogue: string, roster: Roster): SpokenLine[] {
  if (!dialogue) return [];
  const isName = (name: string): boolean => roster.characterOf(name) !== undefined;
  return speechesOf(dialogue, isName).flatMap((speech): SpokenLine | SpokenLine[] => {
    const isSeen = speech.aside === '' || !isOffScreen(speech);
    const parts = isName(speech.speaker)
      ? [speech.speaker]
      : speech.speaker.split(/ and | ?[&/,] ?/i);
    if (!speech.speaker || !parts.every(isName))
      return { ...speech, isCharacter: false, isCrowd: isCrowd(speech.speaker), isSeen, to: [] };
    return parts.map((part) => {
      const speaker = roster.characterOf(part) ?? part;
      return { ...speech, speaker, isCharacter: true, isCrowd: false, isSeen, to: [] };
    });
  });
}

function beatsOf(roster: Roster, { heading, shots }: SceneWords): Beat[] {
  return shots.map((shot, index) => {
    const isTitleCard = titleCardOf(shot) !== undefined;
    // Under the heading "MARA", the action may go on with "looks up". "MARA'S POV" is one too.
    const goesOn =
      index === 0 &&
      /^(?!INT|EXT)/i.test(heading) &&
      (/^\p{Ll}/u.test(shot.action) || /\bP\.?O\.?V\b/.test(heading));
    const lead = goesOn ? `${heading} ` : '';
    const action = readAction(isTitleCard ? '' : lead + shot.action, roster.find);
    const isInsert =
      INSERT.test(shot.action) ||
      (shot.action !== '' && setupOf(shot.camera ?? '').size === 'Insert');
    // An insert holds a thing. Those whom it names are written or pictured there, unless they handle it.
    for (const term of isInsert ? action.terms : []) {
      const acts =
        term.role === 'owner' ||
        (term.role === 'subject' && phrases.precedesVerb(action.text, term.end));
      if (term.sight === 'shown' && !acts) term.sight = 'named';
    }
    return {
      shot,
      isTitleCard,
      isInsert,
      lead: lead.length,
      action,
      speeches: linesOf(shot.dialogue, roster),
    };
  });
}

function startOf(roster: Roster, scene: SceneWords, beats: Beat[]): SceneState {
  const listed = (scene.present ?? []).flatMap((name) => roster.characterOf(name) ?? []);
  const [inScene, met, waiting] = [new Set(listed), new Set(listed), [] as string[]];
  const speakers = new Set<string>();
  const meet = (name: string, wasThere: boolean): void => {
    if (wasThere && !met.has(name)) waiting.push(name);
    met.add(name);
  };
  beats.forEach(({ shot, action, lead, speeches }, index) => {
    for (const { kind, word, article, sight, move, start, end } of action.terms) {
      if (kind !== 'name' || sight === 'worn' || sight === 'named') continue;
      if (!article && end - start > 1 && sight !== 'absent') inScene.add(word);
      // Capitals bring someone in, as a door does.
      const isBroughtIn =
        index > 0 && /^\p{Lu}{2}/u.test(shot.action.slice(start - lead, end - lead));
      const hasCome =
        move === 'enters' ||
        isBroughtIn ||
        /\b(?:door opens|knock)/.test(action.text.slice(0, 200));
      meet(word, !article && !hasCome && (sight === 'shown' || sight === 'viewer'));
    }
    for (const { speaker, isCharacter, isSeen } of speeches) {
      if (!isCharacter) continue;
      inScene.add(speaker);
      speakers.add(speaker);
      meet(speaker, isSeen);
    }
  });
  return new SceneState(roster, listed, waiting, inScene, speakers, scene.before ?? []);
}

/** Reads the shots of one scene in order. */
class SceneReader {
  private readonly state: SceneState;
  /** The latest first. */
  private speakers: SpokenLine[] = [];
  private shown: string[] = [];
  private subjects: string[] = [];
  private references: Reference[] = [];
  private doubts: Doubt[] = [];
  private unseen = new Map<string, Absence>();
  private leavers = new Set<string>();
  /** During a call that is cut back and forth: those at the end where it began. */
  private callers?: string[];

  constructor(
    private readonly roster: Roster,
    scene: SceneWords,
    private readonly beats: Beat[],
  ) {
    this.state = startOf(roster, scene, beats);
    if (CALL.test(scene.heading.toLowerCase())) this.callers = [];
  }

  /** Whether this term puts the person in the picture. */
  private shows(term: Term, person: string): boolean {
    const { state } = this;
    if (term.sight === 'worn') return state.present.includes(person);
    if (term.sight !== 'shown') return false;
    // In "Mei thinks of Han. He is at sea", the pronoun shows him no more than his name did.
    const how = term.kind === 'name' ? undefined : this.unseen.get(person);
    if (how === 'absent' || (how && !state.here.includes(person))) return false;
    // "She stares after Han" does not bring him back, and "Han comes back" or "She bumps into Han" does.
    const isAway = state.gone.has(person) && term.role !== 'subject' && term.move !== 'enters';
    return !isAway || (term.kind === 'name' && !state.last.subjects.includes(person));
  }

  private place(term: Term, person: string, { text }: Action, subject?: Term): void {
    const { state } = this;
    if (!this.shows(term, person)) {
      const how = term.sight === 'shown' ? 'left' : term.sight === 'worn' ? 'named' : term.sight;
      if (how !== 'named' || !this.unseen.has(person)) this.unseen.set(person, how);
      if (term.sight === 'absent') this.leavers.add(person);
      if (term.sight === 'viewer') state.arrive(person);
      return;
    }
    this.shown.push(person);
    state.arrive(person);
    const isExcepted = subject?.kind === 'group' && phrases.staysAfter(text, term.start);
    const goesAlong = subject?.move === 'exits' && phrases.goesAlongAfter(text, term.start);
    if (isExcepted || term.move === 'enters') this.leavers.delete(person);
    else if (term.move === 'exits' || goesAlong) this.leavers.add(person);
    if (
      term.role !== 'owner' &&
      !term.isListed &&
      phrases.isAlone(text, term.end) &&
      term.kind !== 'group'
    )
      for (const other of state.here) if (other !== person) this.leavers.add(other);
  }

  private readTerms({ shot, action, lead }: Beat): void {
    const { state } = this;
    const context: Context = {
      action,
      subjects: [],
      objects: [],
      named: [],
      chosen: shot.cast ?? [],
    };
    let [sentence, subject] = [-1, undefined as Term | undefined];
    for (const term of action.terms) {
      if (term.describes) continue;
      if (term.sentence !== sentence)
        [sentence, subject, context.subjects] = [term.sentence, undefined, []];
      const { people, others } = state.meaningOf(term, context);
      const names = people.filter((person) => !isStranger(person));
      const { start, end, kind, role, isDetail, move } = term;
      const isNew =
        kind === 'name' &&
        !state.here.includes(term.word) &&
        /^,| \(/.test(action.text.slice(end, end + 2));
      const isShown = names.some((name) => this.shows(term, name));
      for (const person of people) this.place(term, person, action, subject);
      if (names.length > 0 && start >= lead)
        this.references.push({
          start: start - lead,
          end: end - lead,
          names,
          kind,
          role,
          isShown,
          isDetail,
          move,
        });
      if (
        others &&
        term.sight === 'shown' &&
        (names.length > 0 || (people.length === 0 && role === 'subject'))
      )
        this.doubts.push({
          word: shot.action.slice(start - lead, end - lead),
          name: names[0],
          others,
        });

      const isOwnBody = role === 'owner' && isShown && !subject;
      if (role === 'subject' || isOwnBody) {
        context.subjects = term.isListed
          ? [...context.subjects, ...people].slice(-MAX_NAMED)
          : people;
        if (!term.isListed) context.objects = [];
        if (term.sight === 'shown') this.subjects.push(...people);
        if (!term.isListed) subject = term;
      } else if (role === 'object') context.objects = people;
      if (role !== 'object' && kind !== 'group' && people[0])
        state.remember(people[0], action.text.slice(end, term.clauseEnd));
      // The subject of a main clause is whom the next pronoun means, or else someone just introduced.
      const leads =
        isNew ||
        isOwnBody ||
        (role === 'subject' && !term.isListed && !phrases.startsSideClause(action.text, start));
      if (role !== 'owner' || kind === 'name' || isShown) {
        const [first = [], rest = []] = leads
          ? [people, context.named]
          : [context.named.slice(0, 1), [...people, ...context.named]];
        context.named = distinct([...first, ...rest]).slice(0, MAX_NAMED);
      }
    }
    state.attendTo(context.named.filter((person) => this.unseen.get(person) !== 'named'));
  }

  /** Actions that name nobody and are still about someone. */
  private readBare({ text, terms }: Action): void {
    const { state } = this;
    const lead = state.last.subjects.filter((name) => state.here.includes(name)).slice(0, 1);
    const isExit = EXIT.test(text);
    const hasSubject = terms.some(({ role, sentence }) => role === 'subject' && sentence === 0);
    const people = ALL_EXIT.test(text)
      ? state.everyone()
      : isExit || (!hasSubject && NO_SUBJECT.test(text))
        ? lead
        : [];
    this.shown.push(...people);
    this.subjects.push(...people);
    if (
      isExit ||
      ALL_EXIT.test(text) ||
      (people.length > 0 && phrases.EXIT.test(` ${text.slice(0, 200)}`))
    )
      for (const name of people) this.leavers.add(name);
  }

  private nextSpeaker(index: number, speaker: string): SpokenLine | undefined {
    return this.beats
      .slice(index, index + 4)
      .flatMap(({ speeches }) => speeches.slice(0, 4))
      .find((line) => line.speaker && line.speaker !== speaker && !line.isCrowd && line.isSeen);
  }

  /** The one whom a line calls by name, as in "Come here, Pim." */
  private calledIn({ text, speaker }: SpokenLine): string | undefined {
    if (!/[,!?，、]/.test(text)) return undefined;
    return this.roster
      .find(text)
      .find(
        ({ value, start, end }) =>
          value !== speaker &&
          /^\P{Ll}/u.test(text.slice(start, end)) &&
          /(?:^|[,.!?，。] ?|\b(?:hey|hi|hello|oh|sorry|thanks|please) )(?:(?:mrs?|ms|dr)\.? )?$/i.test(
            text.slice(Math.max(0, start - 12), start),
          ) &&
          /^(?:$|[,.!?…，、！？—])/.test(text.slice(end, end + 1)),
      )?.value;
  }

  private addresseesOf(line: SpokenLine, index: number): string[] {
    const { state, roster } = this;
    const aside = lowerCased(line.aside);
    const others = state.present.filter((name) => name !== line.speaker);
    if (TO_SELF.test(aside)) return [];
    if (TO_ALL.test(aside)) return others;
    if (/\b(?:to|at) |[对對向]/.test(aside)) {
      const named = roster
        .find(line.aside)
        .filter(({ start }) => /\b(?:to|at|and) (?:the )?$|[对對向]$/.test(aside.slice(0, start)));
      if (named.length > 0) return distinct(named.map(({ value }) => value));
      if (/^to (?:the|an?) /.test(aside)) return [];
    }
    const called = this.calledIn(line);
    const isAnyHere = (one: SpokenLine): boolean => one.speaker !== line.speaker && one.isSeen;
    if (called && others.includes(called)) return [called];
    if (line.isSeen && ON_A_LINE.test(aside)) {
      const lines = [
        ...this.speakers,
        ...this.beats.slice(index, index + 3).flatMap(({ speeches }) => speeches.slice(0, 4)),
      ];
      return lines
        .filter((one) => one.isCharacter && !one.isSeen)
        .slice(0, 1)
        .map(({ speaker }) => speaker);
    }
    if (
      VOICE_OVER.test(aside) &&
      !this.speakers.some((one) => isAnyHere(one) && ON_A_LINE.test(one.aside))
    )
      return [];
    if (called) return [called];
    // Someone who has just come in, or just acted, draws the next line.
    const { subjects, said } = state.last;
    const wasSpeech = said !== undefined;
    const people = others.filter((name) => !state.isAnimal(name));
    const actors = [...this.shown, ...(wasSpeech ? [] : subjects)].filter((name) =>
      people.includes(name),
    );
    const previous = this.speakers.find(
      (one) => one.speaker !== line.speaker && !one.isCrowd && !state.gone.has(one.speaker),
    );
    const next = this.nextSpeaker(index, line.speaker);
    const partner = wasSpeech
      ? (previous ?? next)
      : actors.length > 0
        ? undefined
        : (next ?? previous);
    if (partner && !partner.isCharacter) return [];
    if (partner && (others.includes(partner.speaker) || !partner.isSeen)) return [partner.speaker];
    const replies = actors.find((name) => name === next?.speaker);
    return [replies ?? actors[0] ?? state.here.find((name) => people.includes(name)) ?? []].flat();
  }

  private readSpeeches({ speeches }: Beat, index: number): void {
    const { state } = this;
    for (const line of speeches) {
      const aside = line.aside.toLowerCase();
      // "On the phone" is said of both ends of a call.
      if (!line.isSeen && /^on (?:the )?\w*phone$/.test(aside) && state.here.includes(line.speaker))
        line.isSeen = true;
      line.to = line.speaker ? this.addresseesOf(line, index) : [];
      const isChorus = line.isCrowd && ALL_SPEAK.test(line.speaker.toLowerCase());
      if (line.isSeen && isChorus) this.shown.push(...state.everyone());
      if (line.isCharacter && line.isSeen) {
        this.shown.push(line.speaker);
        state.arrive(line.speaker);
        state.attendTo([line.speaker, ...line.to.filter((name) => state.here.includes(name))]);
        if (/\b(?:exiting|leaving|as s?he (?:leaves|goes|exits))$/.test(aside))
          this.leavers.add(line.speaker);
      } else if (line.isCharacter && !this.unseen.has(line.speaker))
        this.unseen.set(line.speaker, 'heard');
      if (line.speaker && (line.isSeen || line.to.length > 0 || !VOICE_OVER.test(aside)))
        this.speakers = [
          line,
          ...this.speakers.filter(({ speaker }) => speaker !== line.speaker),
        ].slice(0, 4);
    }
  }

  /** Whose eyes the camera is. A camera may also name people, as in "Over Pim's shoulder". */
  private readCamera({ shot: { camera = '' }, action }: Beat): string | undefined {
    const terms = camera ? this.cameraTerms(camera) : [];
    for (const { word, sight } of terms) if (sight === 'shown') this.shown.push(word);
    const stated =
      terms.find(({ sight }) => sight === 'viewer')?.word ??
      [...this.unseen].find(([, how]) => how === 'viewer')?.[0];
    if (stated) return stated;
    const isView = setupOf(camera).framing === 'Point of view' || /^p\.?o\.?v\b/.test(action.text);
    if (!isView || action.terms.some(({ sight }) => sight === 'viewer')) return undefined;
    const looker = this.references.find(
      ({ role, end }) =>
        role === 'subject' &&
        /^ (?:sees|watches|looks|peers|stares|spots)\b/.test(action.text.slice(end, end + 10)),
    );
    return (
      looker?.names[0] ??
      this.state.last.subjects.find((name) => !isStranger(name) && !this.shown.includes(name))
    );
  }

  private readonly cameras = new Map<string, Term[]>();

  private cameraTerms(camera: string): Term[] {
    const terms =
      this.cameras.get(camera) ??
      readAction(camera, this.roster.find).terms.filter(
        ({ kind, article }) => kind === 'name' && !article,
      );
    this.cameras.set(camera, terms);
    return terms;
  }

  /** An insert holds no speaker, and "CLOSE ON MARA" holds Mara, whoever else the words go on to name. */
  private framed({ shot, action, isInsert }: Beat): string[] | undefined {
    if (isInsert) return this.references.flatMap(({ names, isShown }) => (isShown ? names : []));
    const [first] = this.references;
    const isCloseOn =
      first?.isShown && first.start < 40 && CLOSE_ON.test(shot.action.slice(0, first.start));
    return isCloseOn && !action.terms[1]?.isListed ? first.names : undefined;
  }

  /** Whoever was at the other end is not in the room afterwards. */
  private endCall(): void {
    const { callers = [], state } = this;
    const isAtThisEnd = this.shown.some((name) => callers.includes(name));
    for (const name of state.here)
      if (this.callers && !this.shown.includes(name) && callers.includes(name) !== isAtThisEnd)
        this.leavers.add(name);
    this.callers = undefined;
  }

  read(beat: Beat, index: number): Presence {
    const { state } = this;
    const { shot, action, speeches } = beat;
    [this.shown, this.subjects, this.references, this.doubts] = [[], [], [], []];
    [this.unseen, this.leavers] = [new Map(), new Set()];
    if (action.text) this.readBare(action);
    if (action.terms.length > 0) this.readTerms(beat);
    const isCall =
      CALL.test(action.text) ||
      speeches.some(({ aside }) => aside && CALL.test(aside.toLowerCase()));
    if (isCall)
      this.callers ??=
        state.here.length > 0
          ? state.here
          : speeches.flatMap(({ speaker, isSeen }) => (isSeen ? speaker : []));
    if (!beat.isTitleCard) this.readSpeeches(beat, index);
    const viewer = this.readCamera(beat);
    const lines = speeches.filter(({ isCharacter, isSeen }) => isCharacter && isSeen);
    const all = distinct([...lines.map(({ speaker }) => speaker), ...this.shown]);
    const shown = distinct(beat.isTitleCard ? [] : (this.framed(beat) ?? all)).filter(
      (name) => !isStranger(name) && name !== viewer,
    );

    if (viewer) this.unseen.set(viewer, 'viewer');
    for (const name of shown) this.unseen.delete(name);
    for (const name of shot.cast ?? [])
      if (state.gone.has(name) && !shown.includes(name)) this.unseen.set(name, 'left');
    const chosen = (shot.cast ?? []).filter((name) => !this.unseen.has(name));
    const present = distinct([...state.present, ...chosen]).filter(
      (name) => this.unseen.get(name) !== 'absent',
    );
    const isFree = (name: string): boolean =>
      present.includes(name) &&
      !shown.includes(name) &&
      name !== viewer &&
      this.unseen.get(name) !== 'heard';
    const listeners = speeches.flatMap(({ to }) => to);
    const company = distinct([...listeners, ...state.last.subjects, ...state.here])
      .filter(isFree)
      .filter(
        (name) => !this.callers || [name, ...shown].every((one) => this.callers?.includes(one)),
      );
    if (/\bhangs up\b/.test(action.text)) this.endCall();
    else if (this.callers)
      this.callers = [
        ...this.callers,
        ...this.references.flatMap(({ names, move }) => (move === 'enters' ? names : [])),
      ].slice(-MAX_NAMED);
    const isHeardOnly =
      !action.text &&
      speeches.length > 0 &&
      speeches.every(({ isSeen, speaker }) => !isSeen || !speaker);
    // A voice-over of someone who is there is their thought.
    const thinker = speeches.find(
      ({ speaker, aside }) => state.here.includes(speaker) && VOICE_OVER.test(aside.toLowerCase()),
    );
    const implied = beat.isTitleCard
      ? []
      : isHeardOnly
        ? thinker
          ? [thinker.speaker]
          : company.slice(0, 1)
        : PAUSE.test(action.text)
          ? company.slice(0, 2)
          : [];
    for (const name of implied) this.unseen.delete(name);

    for (const name of shot.cast ?? []) if (!this.unseen.has(name)) state.arrive(name);
    for (const name of this.leavers) state.leave(name);
    const spoke = lines.at(-1);
    const subjects = spoke
      ? [spoke.speaker]
      : distinct(
          this.subjects.length > 0 ? this.subjects : all.length > 0 ? all : (shot.cast ?? []),
        );
    if (subjects.length > 0)
      state.last = {
        subjects: subjects.slice(-MAX_NAMED),
        others: distinct([...(spoke?.to ?? []), ...all])
          .filter((name) => !subjects.includes(name))
          .slice(0, MAX_NAMED),
        said: spoke?.text.slice(0, 300),
      };
    const { references, unseen, doubts } = this;
    const hasStranger =
      all.some(isStranger) || speeches.some((one) => one.speaker && one.isSeen && !one.isCharacter);
    const presence = {
      cast: shown,
      shown,
      present,
      company,
      implied,
      viewer,
      hasStranger,
      speeches,
      references,
      unseen,
      doubts,
    };
    presence.cast = castOf(presence, shot);
    return presence;
  }
}

/** Bounds the work for each word of a long action. */
const MAX_NAMED = 12;

/** For each shot of the scene, in order. */
export function trackScene(roster: Roster, scene: SceneWords): Presence[] {
  const beats = beatsOf(roster, scene);
  const reader = new SceneReader(roster, scene, beats);
  return beats.map((beat, index) => reader.read(beat, index));
}

export const ENDING_SHOTS = 4;

/** Whom a scene hands on to the next: the people of its last shots, the latest first. */
export function endingOf(casts: string[][]): string[] {
  return distinct(casts.slice(-ENDING_SHOTS).reverse().flat()).slice(0, MAX_NAMED);
}
