import { invalidField } from '@/lib/rules/errors';
import { MAX_IN_A_SHOT, MAX_SHOT_MS, MIN_SHOT_MS } from '@/lib/rules/limits';
import { looseKey } from '@/lib/rules/names';
import type { Worn } from '@/lib/series/episodes/episode.contract';
import { readNamesCell } from '@/lib/series/episodes/shot-columns';
import {
  draftCounter,
  FILLED_COLUMNS,
  SCENE_COLUMNS,
  type DraftEpisode,
  type DraftScene,
  type DraftShot,
  type ListRow,
} from '../episodes/draft';
import { rowsWarning } from '../lists/read-rows';
import type { Sheet } from '../lists/sheet';
import type { FoundEntry, ListName, Reading } from '../reading';
import { isHeading, settingOf } from '../scripts/headings';
import { readCue, readNamedLine } from '../scripts/marks';
import { tidy, titleCase } from '../scripts/text';
import { warningAbout } from '../tidy-entries';
import { readDuration } from './read-duration';
import type { Field, ShotHeader } from './shot-header';
import { rowsOf, type Row } from './shot-rows';

function namesIn(row: Row, field: Field): DraftShot['cast'] {
  const cell = row.given(field);
  const names =
    cell === undefined
      ? undefined
      : readNamesCell(cell).filter(({ name }) => !/^([-–—]|n\/a|none)$/i.test(name));
  if (field !== 'outfits' && (names?.length ?? 0) > MAX_IN_A_SHOT)
    throw invalidField(
      '',
      `Row ${row.number} is over the limit of ${MAX_IN_A_SHOT} names in a cell.`,
    );
  return names;
}

/** A heading that is typed anew on each row differs in its capitals, dashes and apostrophes. */
export function sceneKeyOf(label: string): string {
  return looseKey(tidy(label))
    .replace(/\p{Pd}/gu, '-')
    .replaceAll('’', "'");
}

function listRowOf({ number, cell, given }: Row): ListRow {
  const columns = [...SCENE_COLUMNS, 'episode', 'season', 'seconds', 'version'] as const;
  const cells = Object.fromEntries(columns.map((column) => [column, given(column)]));
  return { number, cells: { ...cells, shot: cell('shot') || cell('name') } };
}

function sceneOf(row: Row): DraftScene {
  const label = row.cell('scene');
  const heading = row.given('heading') ?? (/^\d+$/.test(label) ? `Scene ${label}` : label);
  const setting = isHeading(heading) ? settingOf(heading) : undefined;
  return {
    heading,
    location: row.given('location') ?? (setting?.location || undefined),
    lighting: row.given('lighting') ?? (setting?.lighting || undefined),
    outfits: namesIn(row, 'outfits'),
    row: listRowOf(row),
    shots: [],
  };
}

function shotOf(row: Row): DraftShot {
  return {
    id: row.cell('id') || undefined,
    action: row.cell('action'),
    dialogue: row.cell('dialogue'),
    camera: row.given('camera'),
    cast: namesIn(row, 'cast'),
    props: namesIn(row, 'props')?.map(({ name }) => name),
    leaveOut: namesIn(row, 'leaveOut')?.map(({ name }) => name),
    prompt: row.given('prompt'),
    layoutUri: row.given('layoutUri'),
    frameUri: row.given('frameUri'),
    row: listRowOf(row),
  };
}

const SHOT_FIELDS: Field[] = ['shot', 'name', 'action', 'dialogue', 'camera', 'id'];

/** For a list with no column of its cast. */
function speakersIn(dialogue: string): Worn[] {
  return dialogue.split('\n').flatMap((row) => {
    const named = readNamedLine(tidy(row));
    return named ? { name: titleCase(readCue(named.cue).name), outfit: '' } : [];
  });
}

function entriesOf(episodes: DraftEpisode[]): FoundEntry[] {
  const entry = (list: ListName, name: string, outfit = ''): FoundEntry => ({
    list,
    name,
    aliases: [],
    description: '',
    outfits: outfit ? [outfit] : [],
  });
  return episodes
    .flatMap(({ scenes }) => scenes)
    .flatMap(({ location = '', outfits = [], shots }) => [
      entry('locations', location),
      ...[...shots.flatMap(({ cast, dialogue }) => cast ?? speakersIn(dialogue)), ...outfits].map(
        ({ name, outfit }) => entry('characters', name, outfit),
      ),
      ...shots.flatMap(({ props = [] }) => props.map((name) => entry('props', name))),
    ]);
}

/** A row for each shot. An empty cell for the episode or the scene means the same as above. */
export function readShotList(
  tables: { sheet: Sheet; header: ShotHeader }[],
  earlier: string[],
): Reading {
  const [episodes, counter, warnings] = [[] as DraftEpisode[], draftCounter(), [...earlier]];
  for (const { sheet, header } of tables) {
    const rows = rowsOf(sheet, header);
    const starts = new Set(rows.map((row) => row.cell('frameIn')).filter(Boolean));
    const outIsNext = rows.some((row) => starts.has(row.cell('frameOut')));
    const sceneField =
      (['scene', 'heading', 'location'] as const).find((one) => header.fields.includes(one)) ??
      'scene';
    // A Scene column that holds more than numbers holds the headings.
    const namesScenes = rows.some((row) => !/^(\d+[a-z]?)?$/i.test(row.cell('scene')));
    const lacks = FILLED_COLUMNS.filter(
      (field) => !header.fields.includes(field) && !(field === 'heading' && namesScenes),
    );
    const untimed: number[] = [];
    let episode: DraftEpisode | undefined;
    let scene: DraftScene | undefined;
    let sceneKey = '';
    for (const row of rows) {
      const isShot = SHOT_FIELDS.some((field) => row.cell(field));
      if (!isShot && !row.cell(sceneField)) continue;
      const [title, season] = [row.cell('episode'), row.cell('season')];
      const isOther =
        title &&
        (looseKey(title) !== looseKey(episode?.title ?? '') ||
          (season && season !== episode?.season));
      // Two episodes in a row may have the same title.
      const startsOver =
        title &&
        row.cell('id') &&
        row.cell('scene') === '1' &&
        row.cell('shot') === '1' &&
        sceneKey !== '1';
      if (!episode || isOther || startsOver) {
        counter.addEpisode();
        episode = { title: title || (tables.length > 1 ? sheet.name : ''), season, scenes: [] };
        if (lacks.length > 0) episode.lacks = lacks;
        episodes.push(episode);
        scene = undefined;
      }
      const key = sceneKeyOf(row.cell(sceneField));
      if (!scene || (key || sceneKey) !== sceneKey) {
        [scene, sceneKey] = [sceneOf(row), key];
        episode.scenes.push(scene);
      }
      if (!isShot) continue;
      const ms = readDuration(row.cell, header.durationUnit, outIsNext);
      const isUsable = ms === undefined || (ms >= MIN_SHOT_MS && ms <= MAX_SHOT_MS);
      if (!isUsable) untimed.push(row.number);
      counter.addShots(1);
      scene.shots.push({ ...shotOf(row), durationMs: isUsable ? ms : undefined });
    }
    const unread = header.headers.filter(
      (name, column) => name && (header.fields[column] ?? 'notes') === 'notes',
    );
    warnings.push(
      ...rowsWarning(
        untimed,
        'Timed by their text, because the duration is not a length of up to 10 minutes',
      ),
      ...warningAbout(unread, 'Columns left out'),
    );
  }
  const draft = { title: '', episodes, guessedHeadings: [] };
  return { kind: 'shot_list', columns: [], entries: entriesOf(episodes), draft, warnings };
}
