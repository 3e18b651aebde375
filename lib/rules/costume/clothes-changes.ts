// What a sentence of the action says that someone puts on, wears or takes off.
import { slotOf, unspacedGarmentsIn } from '../words/garments';
import { garmentOf, leadingGarments, type Garment } from './garment';
import {
  adjoining,
  isUnreal,
  namedAt,
  nearestTo,
  subjectAt,
  whoseAt,
  type Sentence,
} from './whose';
import { SYLLABIC } from './words';

export interface ClothesChange {
  /** `wears` only describes, where `changes` also takes off what was worn before. `reverts`
   * goes back to everyday clothes, and `resumes` to the shot's outfit. */
  kind: 'changes' | 'wears' | 'adds' | 'removes' | 'reverts' | 'resumes';
  garments: Garment[];
  who: string[];
  at: number;
}

type Kind = ClothesChange['kind'];

const PUT =
  'pull|put|putt|throw|threw|slip|slipp|tug|tugg|shrug|shrugg|strap|strapp|tie|buckle|buckl|yank|drag|dragg|jam|tri|try';
const TAKE =
  'take|tak|took|pull|peel|shrug|shrugg|slip|slipp|strip|stripp|throw|threw|tear|tore|kick|rip|ripp|tug|tugg|yank';
const VERB_END = '(?:e?s|e?d|ing)?';

/** What leads up to a garment. The first that fits counts. */
const LEADS: [Kind, string][] = [
  [
    'changes',
    String.raw`chang(?:e|es|ed|ing)(?: out of [\w' -]{3,40}?(?:,| and)?| clothes,?| back| quickly)? into|(?:swap|trad|exchang)\w+ [\w' -]{3,40}? for`,
  ],
  [
    'changes',
    String.raw`(?:now|back) (?:dressed |clad )?in|now wear(?:s|ing)?|strip(?:s|ped)(?: down)? to`,
  ],
  [
    'changes',
    'se cambia a|se troca para|se change en|переоде\\p{L}+ в|ahora (?:con|en|lleva|viste)|agora (?:de|com)|maintenant en|désormais en|(?:jetzt|nun) (?:in|im)|(?:теперь|уже) в',
  ],
  [
    'adds',
    String.raw`(?:${PUT})${VERB_END} on|don(?:s|ned|ning)|(?:slip|slipp|climb|squeez|squeeze|struggl|struggle|wriggl|wriggle|shrug|shrugg|step|stepp|get|gett|got|zip|zipp)${VERB_END} into|suits up in`,
  ],
  ['adds', 'se pone|se puso|coloca|veste|enfile|met|schlüpft in|наде(?:вает|ла?)|накидывает'],
  [
    'removes',
    String.raw`(?:${TAKE})${VERB_END} off|remov(?:es|ed|ing)|(?<=, |is |now )out of|sheds|doffs|hangs up|unties|(?:slip|step|climb|shrug|wriggle|struggle|change|get)s out of`,
  ],
  ['removes', 'se quita|tira|enlève|retire|ôte|снимает|сняла?'],
  [
    'wears',
    'wear(?:s|ing)?|wore|(?:dressed|clad|wrapped|bundled|swathed|decked out)(?: up)? in|sporting|in (?:nothing but|only|just)|in',
  ],
  [
    'wears',
    "vestid[oa] (?:con|de|com)|vestindo|viste|lleva puest[oa]|vêtue? d(?:e|['’])|habillée? en|trägt|одета? в",
  ],
];
const edged = (words: string): string => String.raw`(?<![\p{L}-])(?:${words})(?: |(?<=['’]))`;
const LEAD = new RegExp(LEADS.map(([, words]) => `(${edged(words)})`).join('|'), 'giu');

/** "Pulls her coat on", and the German "zieht einen Mantel an". */
const SPLIT_VERB = new RegExp(
  edged(`(?:${PUT}|${TAKE}|wrap|drape)${VERB_END}|has|have|had|keeps|zieht(?: sich)?`),
  'giu',
);
const PARTICLE =
  /^ (?:(?:back )?(on|an)(?= ?(?:[,.;!]|$|and |over |as ))|(off|aus)\b(?! (?:the|a|its)\b)|(over|around|round) )/;

const REVERTS =
  /\b(?:(?:in|into|wears|wearing) (?:(?:his|her|their) (?:own|old)|(?:(?:his|her|their) )?(?:usual|everyday|normal|regular|ordinary|street)) (?:clothes|outfit)|chang(?:es|ed) back(?! into)|dressed as before|gets dressed(?! in| as| for))\b/gi;
const DISGUISE =
  /\b(?:dressed|disguised|costumed)(?: up)? (as an? [\w -]{3,30}?|(?:all )?in (?:black|white|mourning))(?=[,.;!]|$| and | \w+s )/gi;
const WRAPPED =
  /\b(?:(?:wrapped|bundled|huddled)(?: up)? in|in (?:nothing but|only|just)) (an? (?:[\w-]+ ){0,2}(towel|blanket))\b/gi;
/** After these, "in a coat" says where a thing goes. */
const PLACES_THING =
  /\b(?:wrap|hid|put|tuck|stuff|slip|stash|bur|find|found|rummag|search|fish|dig|fumbl|pack|carr|cradl|hole|tear|rip|stain|hand|face|interest)\w*(?: [\w'’]+){0,4} $/i;

const UNSPACED_LEAD = /([换換][上成了])|([穿披戴套]上)|([脱脫摘][下掉去])|(身穿|穿[着著]|身着)/g;
const UNSPACED_TAIL =
  /^(?:(に着替え|(?:으로|로) 갈아입)|(を(?:着る|着て|羽織|かぶ|被)|[을를] (?:입는|걸친다|쓴다))|(を脱|[을를] 벗)|(姿|を着た| ?차림|[을를] 입[은고]))/;
const UNSPACED_KINDS: Kind[] = ['changes', 'adds', 'removes', 'wears'];

const WITHOUT_GARMENT =
  /dressed|towel|blanket|disguised|costumed|chang\w+ back|\b(?:top|heels|gear|kit|best|whites|blues|habit)\b|форм/i;

/** Most shots of a long episode are passed over by this alone. */
export function mayChangeClothes(text: string): boolean {
  const words = text.toLowerCase().match(/[a-zà-ÿа-яё]+/g) ?? [];
  return (
    words.some(slotOf) ||
    WITHOUT_GARMENT.test(text) ||
    (SYLLABIC.test(text) && unspacedGarmentsIn(text).length > 0)
  );
}

const SEVERAL =
  /(?:suit|uniform|coat|jacket|kimono|gown|costume|hat|helmet|tuxedo|sweater|shirt)s$/;

/** Of "their spacesuits", and of "one of Walt's sweaters", each wears one. */
function singular(garment: Garment): Garment {
  const { text, noun } = garment;
  if (!SEVERAL.test(noun) || !text.toLowerCase().endsWith(noun)) return garment;
  return { ...garment, text: text.slice(0, -1).replace(/^one of /i, ''), noun: noun.slice(0, -1) };
}

/** "His jacket", on someone else, is none of theirs. */
const lent = (garment: Garment): Garment => ({
  ...garment,
  text: garment.text.replace(/^(?:his|her) /i, 'a borrowed '),
});

/** "MARA (kimono, hair up)" lists her clothes with no verb. */
function bracketedIn({ text, refs }: Sentence): ClothesChange[] {
  return refs.flatMap(({ end, who }): ClothesChange[] => {
    const [, aside = ''] = /^ ?\(([^()]{1,200})\)/.exec(text.slice(end)) ?? [];
    const garments = aside.split(', ').flatMap((item) => {
      const found = leadingGarments(item);
      return found.length === item.length ? found.garments : [];
    });
    return garments.length > 0 ? [{ kind: 'wears', garments, who: who(), at: end }] : [];
  });
}

function whoWears(sentence: Sentence, lead: string, at: number, [first]: Garment[]): string[] {
  if (!/^in $/i.test(lead)) return whoseAt(sentence, at);
  // "In her coat" is where things are kept, and "in her pyjamas" how she is dressed.
  const isOwned = /^(?:his|her|their|the) /i.test(first?.text ?? '');
  const isSetOff = /(?:^|[,(] ?|\bstill |\bis )$/i.test(
    sentence.text.slice(Math.max(0, at - 8), at),
  );
  if (isOwned && first?.slot !== 'whole' && !isSetOff) return [];
  const near = adjoining(sentence, at);
  if (near) return near;
  return !isSetOff && PLACES_THING.test(sentence.text.slice(Math.max(0, at - 60), at))
    ? []
    : subjectAt(sentence, at);
}

function spacedChanges(sentence: Sentence): ClothesChange[] {
  const { text } = sentence;
  const changes: ClothesChange[] = [];
  const add = (kind: Kind, garments: Garment[], at: number, who = whoseAt(sentence, at)): void =>
    void changes.push({ kind, garments, who, at });
  const reverts = [...text.matchAll(REVERTS)];
  for (const { 0: words, index } of reverts)
    add(words.includes('before') ? 'resumes' : 'reverts', [], index);
  for (const { 0: whole, 1: words = '', index } of text.matchAll(DISGUISE))
    add(
      'changes',
      [
        {
          text: words.startsWith('as')
            ? `${words.slice(3)} costume`
            : `${words.replace(/^(all )?in /, '')} clothes`,
          noun: whole.includes(' as ') ? 'costume' : 'clothes',
          slot: 'whole',
        },
      ],
      index,
    );
  for (const { 1: words = '', 2: noun = '', index } of text.matchAll(WRAPPED))
    add(
      'adds',
      [{ text: words, noun, slot: 'extra' }],
      index,
      adjoining(sentence, index) ??
        (/(?:^|, )$/.test(text.slice(0, index).slice(-2)) ||
        /\b(?:sits|stands|lies) $/.test(text.slice(0, index).slice(-8))
          ? subjectAt(sentence, index)
          : []),
    );
  // "Dex, his tuxedo in tatters, runs."
  for (const { 0: comma, index } of text.matchAll(/, (?=(?:his|her) )/g)) {
    const { garments } = leadingGarments(text.slice(index + comma.length));
    if (
      garments[0]?.slot === 'whole' &&
      !/^, \w+ [\w -]+ (?:over|in (?:a|his|her)) /.test(text.slice(index, index + 60))
    )
      add('wears', garments.slice(0, 1), index, adjoining(sentence, index) ?? []);
  }
  for (const found of text.matchAll(LEAD)) {
    const { 0: lead, index } = found;
    const end = index + lead.length;
    if (reverts.some((one) => one.index < end && index < one.index + one[0].length)) continue;
    const { garments } = leadingGarments(text.slice(end, end + 300));
    const [kind = 'wears'] = LEADS.find((_, at) => found[at + 1]) ?? [];
    if (garments.length > 0) add(kind, garments, index, whoWears(sentence, lead, index, garments));
  }
  for (const { 0: verb, index } of text.matchAll(SPLIT_VERB)) {
    const start = index + verb.length;
    const { garments, length } = leadingGarments(text.slice(start, start + 300));
    const [particle, on, off] = (length > 0 && PARTICLE.exec(text.slice(start + length))) || [];
    if (on || off) add(on ? 'adds' : 'removes', garments, index);
    // "Drapes his coat over Mara's shoulders" dresses Mara.
    else if (particle)
      add('adds', garments.map(lent), index, namedAt(sentence, start + length + particle.length));
  }
  return changes.filter(({ at }) => !isUnreal(sentence, at));
}

function unspacedChanges(sentence: Sentence): ClothesChange[] {
  const { text, refs } = sentence;
  const leads = [...text.matchAll(UNSPACED_LEAD)];
  return unspacedGarmentsIn(text).flatMap(({ start, end }): ClothesChange[] => {
    const lead = leads.findLast(
      ({ index }) =>
        index < start &&
        start - index < 14 &&
        !/[，、。的]/.test(text.slice(index, start).replace(/色的/, '')),
    );
    const verb = UNSPACED_TAIL.exec(text.slice(end, end + 10)) ?? lead;
    const kind = UNSPACED_KINDS.find((_, at) => verb?.[at + 1]);
    if (!kind) return [];
    const before = text.slice(Math.max(0, start - 12), start);
    const from =
      verb === lead && lead
        ? lead.index + lead[0].length
        : start - (/[^はが、。，\s]*$/.exec(before)?.[0].length ?? 0);
    // "着物姿のハナ" and "穿着旗袍的阿岚" name the wearer afterwards.
    const after = /^(?:姿の|を着た|的| ?차림의 |[을를] 입은 )/.exec(text.slice(end, end + 8));
    const who = after
      ? (refs.find((ref) => ref.start === end + after[0].length)?.who() ?? [])
      : nearestTo(sentence, start);
    return [{ kind, garments: [garmentOf(text.slice(from, end))], who, at: start }];
  });
}

export function clothesChangesIn(sentence: Sentence): ClothesChange[] {
  return [...bracketedIn(sentence), ...spacedChanges(sentence), ...unspacedChanges(sentence)]
    .filter(({ who }) => who.length > 0)
    .map((one) => ({ ...one, garments: one.garments.map(singular) }))
    .sort((a, b) => a.at - b.at);
}
