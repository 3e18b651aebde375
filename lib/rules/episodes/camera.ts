/** From the farthest to the nearest. */
export const SHOT_SIZES = [
  'Extreme wide',
  'Wide',
  'Full',
  'Medium',
  'Medium close-up',
  'Close-up',
  'Extreme close-up',
  'Insert',
] as const;
export type ShotSize = (typeof SHOT_SIZES)[number];

/** How the camera stands to the cast. Each goes with any size, or with none. */
export const SHOT_FRAMINGS = ['Two-shot', 'Over the shoulder', 'Point of view'] as const;
export type ShotFraming = (typeof SHOT_FRAMINGS)[number];

export const SHOT_ANGLES = [
  'Eye level',
  'High angle',
  'Low angle',
  'Overhead',
  'Dutch angle',
] as const;
export type ShotAngle = (typeof SHOT_ANGLES)[number];

/** What the rules understand of a shot's `camera`, which is free text. */
export interface CameraSetup {
  size?: ShotSize;
  framing?: ShotFraming;
  angle?: ShotAngle;
}
export type CameraPart = keyof CameraSetup;
export type CameraTerm = ShotSize | ShotFraming | ShotAngle;

/** In the order in which they are written. */
const PARTS = ['size', 'framing', 'angle'] as const;

/** Chinese and Japanese have no spaces, so only letters of these scripts continue a word. */
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\d]`;
const CLAUSE_END = String.raw`(?= ?(?:$|[,;.:/()+，、；。–—]|- ))`;
/** "Wide", "full" and "overhead" also describe lenses, moons and lamps. These words settle it. */
const IN_CAMERA_SENSE = `(?:${CLAUSE_END}|(?=[ -](?:shot|view|on|of|from|with|and|two|2|over|ots|pov|point|low|high|eye|dutch|overhead|tracking|static|handheld|establishing|master)(?!${LETTER})))`;
const ambiguous = (words: string): string => `(?:${words})${IN_CAMERA_SENSE}`;
const CLOSE = 'close(?:[ -]?up)?|cu';
const DEGREE = '(?:(?:slight(?:ly)?|very|extreme) )?';
const OWNER = String.raw`(?:\p{L}{1,30}['’]s )?`;

/** How people and shot lists write each term. Of two that start alike, the longer comes first. */
// prettier-ignore
const SPELLINGS: { [Part in CameraPart]-?: [NonNullable<CameraSetup[Part]>, string][] } = {
  size: [
    ['Extreme wide', '(?:extreme|very)[ -](?:wide|long)|[exv][wl]s|gran plano general|дальний(?: план)?|大?[远遠]景'],
    ['Extreme close-up', `(?:extreme|big)[ -](?:${CLOSE})|[exb]cu|primerísimo(?: primer)? plano|très gros plan|大特[写寫]`],
    ['Medium close-up', `(?:medium|mid|med\\.?)[ -](?:${CLOSE})|mcu|plano medio corto|plan rapproché|中?近景|バスト(?:ショット|アップ)?`],
    ['Full', `medium[ -](?:wide|long|full)|full[ -](?:body|length)|m[wl]s|fs|${ambiguous('full')}|plano (?:entero|americano)|halbtotale|풀 ?샷`],
    ['Wide', `${ambiguous('wide|long')}|[wl]s|plano (?:general|geral)|plan (?:large|d['’]ensemble)|totale|общий(?: план)?|全景|ロング(?:ショット)?|와이드(?: ?샷)?`],
    ['Medium', `${ambiguous('medium|mid')}|(?<!\\d )ms|plano m[eé]dio|plan moyen|halbnahe?|средний(?: план)?|中景|ミディアム(?:ショット)?|미디엄(?: ?샷)?`],
    ['Close-up', `close[ -]?up|cu|${ambiguous('close')}|primer plano|primeiro plano|gros plan|großaufnahme|крупный(?: план)?|特[写寫]|クローズアップ|(?<!\\p{sc=Katakana})アップ|클로즈업`],
    ['Insert', `insert|${ambiguous('detail')}|plano det(?:alle|alhe)|деталь`],
  ],
  framing: [
    ['Two-shot', '(?:two|2)[ -]?shot'],
    ['Over the shoulder', String.raw`over[ -](?:\S{1,30}[ -]){0,2}shoulder|ots|过肩`],
    ['Point of view', `${OWNER}(?:point[ -]of[ -]view|p\\.o\\.v\\.?|pov)|主观(?:镜头)?`],
  ],
  angle: [
    ['Eye level', 'eye[ -]level(?: angle)?|平视'],
    ['High angle', `${DEGREE}high(?:[ -]angle|${CLAUSE_END})|picado|俯[拍视]`],
    ['Low angle', `${DEGREE}low(?:[ -]angle|${CLAUSE_END})|worm['’]?s[ -]eye(?: view)?|contrapicado|仰[拍视]`],
    ['Overhead', `overhead angle|${ambiguous('overhead')}|top[ -]down|bird['’]?s[ -]eye(?: view)?|cenital`],
    ['Dutch angle', `${DEGREE}(?:dutch[ -](?:angle|tilt)|canted(?: angle)?|${ambiguous('dutch')})`],
  ],
};

/** One group for each term. In "push in to close-up" the shot only ends on that size. */
function patternOf(part: CameraPart): RegExp {
  const groups = SPELLINGS[part].map(([, spellings]) => `(${spellings})`).join('|');
  return new RegExp(
    `(?<!${LETTER})(?<lead>(?:in)?to (?:an? )?)?(?:${groups})(?:[ -]shot)?(?!${LETTER})`,
    'giu',
  );
}
const PATTERNS = {
  size: patternOf('size'),
  framing: patternOf('framing'),
  angle: patternOf('angle'),
};

interface Found {
  term: CameraTerm;
  start: number;
  end: number;
}

function find(camera: string, part: CameraPart): Found | undefined {
  for (const match of camera.matchAll(PATTERNS[part])) {
    if (match.groups?.lead) continue;
    const [term] = SPELLINGS[part][match.slice(2).findIndex(Boolean)] ?? [];
    if (term) return { term, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}

/** The first size, framing and angle that the text names, as in "MCU, slightly low, handheld". */
export function cameraSetupOf(camera: string): CameraSetup {
  return Object.fromEntries(
    PARTS.flatMap((part) => {
      const found = find(camera, part);
      return found ? [[part, found.term]] : [];
    }),
  );
}

const SEPARATORS = new Set(' ,;.:/+，、；。–—-');

/** Takes the words out, with one of the separators around them. */
function without(camera: string, { start, end }: Found): string {
  if (camera[start - 1] === '(' && camera[end] === ')') [start, end] = [start - 1, end + 1];
  let [left, right] = [start, end];
  while (SEPARATORS.has(camera.charAt(left - 1))) left -= 1;
  while (SEPARATORS.has(camera.charAt(right))) right += 1;
  const [before, after] = [camera.slice(0, left), camera.slice(right)];
  if (!before || !after || before.endsWith('(') || after.startsWith(')')) return before + after;
  const gap = camera.slice(left, start);
  return before + (gap.trim() ? gap : camera.slice(end, right) || gap) + after;
}

function cleared(camera: string, part: CameraPart): string {
  let text = camera;
  for (let found = find(text, part); found; found = find(text, part)) text = without(text, found);
  return text;
}

/** Adds the term as a clause of its own, after the clauses of the parts that come before it. */
function added(camera: string, part: CameraPart, term: CameraTerm): string {
  const earlier = PARTS.slice(0, PARTS.indexOf(part)).map((one) => find(camera, one)?.end ?? 0);
  const from = Math.max(0, ...earlier);
  if (from === 0) {
    const startsWithTerm = PARTS.some((one) => find(camera, one)?.start === 0);
    const rest = startsWithTerm
      ? camera.replace(/^\p{Lu}(?=\p{Ll}+(?![\p{L}'’]))/u, (first) => first.toLowerCase())
      : camera;
    return rest ? `${term}, ${rest}` : term;
  }
  const comma = camera.indexOf(',', from);
  const at = comma < 0 ? camera.length : comma;
  return `${camera.slice(0, at).replace(/[.;]$/, '')}, ${term.toLowerCase()}${camera.slice(at)}`;
}

function withTerm(camera: string, part: CameraPart, term: CameraTerm): string {
  const found = find(camera, part);
  if (found?.term === term) return camera;
  if (found) {
    const written = found.start === 0 ? term : term.toLowerCase();
    const replaced = camera.slice(0, found.start) + written + camera.slice(found.end);
    // "CU Mara" cannot become "Wide Mara", which names no size.
    if (find(replaced, part)?.term === term) return replaced;
  }
  return added(cleared(camera, part), part, term);
}

/**
 * Sets the given parts in a camera's text, and keeps whatever else was typed. `null` takes a part
 * out. From an empty text it writes "Medium, two-shot, low angle".
 */
export function withCameraSetup(
  camera: string,
  change: { [Part in CameraPart]?: CameraSetup[Part] | null },
): string {
  return PARTS.reduce((text, part) => {
    const term = change[part];
    if (term === undefined) return text;
    return term === null ? cleared(text, part) : withTerm(text, part, term);
  }, camera.trim());
}
