import { SHOT_COLUMNS, type ShotColumn } from '@/lib/series/episodes/shot-columns';
import { wordsOf } from '../lists/read-label';
import { MAX_COLUMNS, type Sheet } from '../lists/sheet';
import { unitIn } from './read-duration';

export type Field = ShotColumn | 'name' | 'notes' | 'frames' | 'frameIn' | 'frameOut' | 'fps';

/** What other lists call the columns, besides the names that the studio writes. */
const OTHER_NAMES: Partial<Record<Field, string>> = {
  episode: 'ep, episode title, episodio, folge, серия, 集, 集数, 話数',
  season: 'temporada, saison, staffel, сезон',
  scene:
    'scene number, scene no, sc, sequence, seq, escena, secuencia, szene, sequenz, cena, сцена, 场次, 场号, シーン, 씬',
  heading: 'scene heading, slugline, slug',
  location: 'set, setting, place, lugar, lieu, ort, локация, место, 场景, 地点, 場所, 장소',
  lighting: 'light, time of day, day night',
  shot: 'shot name, shot number, shot no, panel, cut, plano, plan, einstellung, кадр, 镜头, 镜号, 序号, カット, ショット, 샷, 컷',
  name: 'name',
  action:
    'description, shot description, visual, video, acción, descripción, beschreibung, handlung, descrição, действие, описание, 画面, 画面内容, 画面描述, 内容, 描述, 내용, 화면',
  dialogue:
    'dialog, line, audio, voice over, vo, narration, diálogo, диалог, реплика, реплики, 台词, 对白, 旁白, セリフ, 台詞, 대사',
  camera:
    'shot size, shot type, size, framing, angle, camera angle, movement, camera movement, camera move, lens, cámara, kamera, камера, крупность, 景别, 运镜, 机位, カメラ, 카메라',
  seconds:
    'duration ms, durationms, length, seconds, sec, duración, durée, dauer, duração, длительность, хронометраж, 时长, 秒, 秒数, 尺, 길이',
  frames: 'nb frames, frame count',
  frameIn: 'frame in',
  frameOut: 'frame out',
  fps: 'fps, frame rate',
  cast: 'character, who, personaje, personnage, figuren, персонажи, 角色, 人物, 登場人物, 등장인물',
  props: 'реквизит, 道具, 小道具, 소품',
  prompt: 'image prompt, 提示词',
  notes: 'note, comment, примечания, 备注, 備考',
};

const keyOf = (header: string): string => wordsOf(header).join(' ');

const FIELDS = new Map(
  [...Object.entries(OTHER_NAMES), ...Object.entries(SHOT_COLUMNS)].flatMap(([field, names]) =>
    names.split(', ').map((name) => [keyOf(name), field as Field]),
  ),
);
/** A list of characters has no use for two of these. */
const TELLING: Field[] = [
  'shot',
  'heading',
  'camera',
  'seconds',
  'frames',
  'frameIn',
  'frameOut',
  'fps',
  'dialogue',
];
const SEARCHED_ROWS = 30;
const MAX_HEADER_LENGTH = 60;

export interface ShotHeader {
  /** Of its last row. */
  index: number;
  headers: string[];
  /** What each column holds, where that is known. */
  fields: (Field | undefined)[];
  /** Of a duration that is a bare number. */
  durationUnit: string;
}

/** As under "Duration" and "Shot", a row of "(s)" and "#". */
function isUnitsRow(cells: string[], fields: ShotHeader['fields']): boolean {
  const isUnit = (cell: string): boolean => !/[\d ]/.test(cell) && unitIn(cell) !== undefined;
  const isNote = (cell: string): boolean => /^([-–—#]?|[([]\D{0,20}[)\]])$/.test(cell);
  const isTimed = (column: number): boolean =>
    /^(seconds|frame(s|In|Out)|fps)$/.test(fields[column] ?? '');
  return (
    cells.some((cell, column) => isTimed(column) && /\p{L}/u.test(cell)) &&
    cells.every((cell, column) => isNote(cell) || (isTimed(column) && isUnit(cell)))
  );
}

function headerAt(
  rows: Sheet['rows'],
  index: number,
  headers: string[],
  fields: ShotHeader['fields'],
): ShotHeader {
  const below = rows[index + 1] ?? [];
  const units = isUnitsRow(below, fields) ? below : undefined;
  const column = fields.indexOf('seconds');
  const durationUnit = unitIn(units?.[column] ?? '') ?? unitIn(headers[column] ?? '') ?? 's';
  return { index: units ? index + 1 : index, headers, fields, durationUnit };
}

function fieldOf(header: string): Field | undefined {
  if (header.length > MAX_HEADER_LENGTH) return undefined;
  // A plural's s does not count, but the studio's "Frame" is a picture.
  return /^frames$|\(frames\)$/i.test(header) ? 'frames' : FIELDS.get(keyOf(header));
}

/** The header of a list of shots. With `isSure`, any row that names an action will do. */
export function findShotHeader({ rows }: Sheet, isSure = false): ShotHeader | undefined {
  const filled = rows.flatMap((row, index) => (row.some(Boolean) ? index : []));
  for (const index of filled.slice(0, SEARCHED_ROWS)) {
    const headers = rows[index]?.slice(0, MAX_COLUMNS) ?? [];
    const fields = headers.map(fieldOf);
    const has = (field: Field): boolean => fields.includes(field);
    const telling = TELLING.filter(has).length;
    const listsPeople = has('name') || fields[0] === 'cast';
    const isShots = listsPeople
      ? telling > 1 || (has('scene') && telling > 0 && !has('dialogue'))
      : (telling > 0 || has('scene')) &&
        new Set(fields.filter(Boolean)).size > 1 &&
        (telling > 0 || has('action'));
    if (isShots || (isSure && (has('action') || has('dialogue'))))
      return headerAt(rows, index, headers, fields);
  }
  return undefined;
}
