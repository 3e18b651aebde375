import { versionStamp, type Stamped } from './version-stamp';

/** The columns of a shot list, in order: what `shots_csv` writes and `import_file` reads back. */
export const SHOT_COLUMNS = {
  episode: 'Episode',
  season: 'Season',
  scene: 'Scene',
  heading: 'Heading',
  location: 'Location',
  lighting: 'Lighting',
  outfits: 'Scene outfits',
  shot: 'Shot',
  action: 'Action',
  dialogue: 'Dialogue',
  camera: 'Camera',
  seconds: 'Duration (s)',
  cast: 'Cast',
  props: 'Props',
  prompt: 'Prompt',
  leaveOut: 'Leave out',
  layoutUri: 'Layout',
  frameUri: 'Frame',
  id: 'Shot id',
  version: 'Episode version',
} as const;
export type ShotColumn = keyof typeof SHOT_COLUMNS;

export interface Worn {
  name: string;
  outfit?: string;
}

interface ListedShot extends Record<'id' | 'action' | 'dialogue' | 'camera' | 'prompt', string> {
  durationMs: number;
  cast: Worn[];
  props: string[];
  leaveOut: string[];
  layoutUri: string;
  frameUri: string;
}

interface ListedEpisode extends Stamped {
  title: string;
  season: string | number;
  scenes: {
    heading: string;
    location: string;
    lighting: string;
    outfits: Worn[];
    shots: ListedShot[];
  }[];
}

type Cell = string | number | undefined;

const quoted = (name: string): string =>
  /[;,()"\n，、；（）]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;

/** `Mara (Raincoat); Pim`. A name that holds one of those marks is put in quotes. */
function namesCell(entries: Worn[]): string {
  return entries
    .map(({ name, outfit }) => quoted(name) + (outfit ? ` (${quoted(outfit)})` : ''))
    .join('; ');
}

const NAME = String.raw`"(?:[^"]|"")+"|[^;,()\n，、；（）\s][^;,()\n，、；（）]*`;
const NAME_AND_OUTFIT = new RegExp(String.raw`(${NAME})(?: *[(（](${NAME})[)）])?`, 'g');

const unquoted = (name: string): string =>
  (/^".+"$/s.test(name) ? name.slice(1, -1).replaceAll('""', '"') : name).trim();

/** Reads such a cell, also as people type it: with commas, or a name on each line. */
export function readNamesCell(cell: string): Required<Worn>[] {
  return [...cell.matchAll(NAME_AND_OUTFIT)]
    .map(([, name = '', outfit = '']) => ({ name: unquoted(name), outfit: unquoted(outfit) }))
    .filter(({ name }) => name);
}

/** The header, and a row for each shot. A scene with no shots has a row with no shot number. */
export function shotListRows(episodes: ListedEpisode[]): Cell[][] {
  const rows = episodes.flatMap((episode) => {
    const { title, season, scenes } = episode;
    const version = versionStamp(episode);
    return scenes.flatMap(
      ({ shots, outfits, ...scene }, index): Partial<Record<ShotColumn, Cell>>[] => {
        const shared = {
          ...scene,
          id: undefined,
          episode: title,
          season,
          version,
          scene: index + 1,
          outfits: namesCell(outfits),
        };
        if (shots.length === 0) return [shared];
        return shots.map((shot, number) => ({
          ...shared,
          ...shot,
          shot: number + 1,
          seconds: shot.durationMs / 1000,
          cast: namesCell(shot.cast),
          props: namesCell(shot.props.map((name) => ({ name }))),
          leaveOut: namesCell(shot.leaveOut.map((name) => ({ name }))),
        }));
      },
    );
  });
  const columns = Object.keys(SHOT_COLUMNS) as ShotColumn[];
  return [Object.values(SHOT_COLUMNS), ...rows.map((row) => columns.map((column) => row[column]))];
}
