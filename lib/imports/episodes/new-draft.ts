import { speechesOf, speechOf } from '@/lib/flows/episodes/dialogue.contract';
import type { Directory } from '@/lib/flows/episodes/directory';
import type { Worn } from '@/lib/flows/episodes/episode.contract';
import type { ShotPatch } from '@/lib/flows/episodes/save-episode.contract';
import { showShot } from '@/lib/flows/episodes/show-parts';
import { storeScene, storeShot } from '@/lib/flows/episodes/store-parts';
import type { StoredScene, StoredShot } from '@/lib/flows/episodes/stored-episode';
import { MAX_IN_A_SHOT } from '@/lib/platform/limits';
import type { Company } from './company';
import type { DraftScene, DraftShot } from './draft';
import { durationOf } from './durations';
import type { NewScene } from './merge-draft';
import { keyOf, textOf } from './old-draft';
import { stageScene, type Staging } from './stage-scene';

export interface Production {
  directory: Directory;
  company: Company;
  /** A shot list states each field, where a script only has its words. */
  isList: boolean;
  /** Those that the file names and that this studio has. */
  pictures: Set<string>;
}

function withFields<Part extends object>(part: Part, fields: Partial<Part>): Part {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return { ...part, ...Object.fromEntries(given) };
}

/** With the names that the series uses, where a row can hold them. */
function recast(dialogue: string, { characterOf }: Company): string {
  const rows = dialogue.split('\n').map((row) => {
    const { speaker } = speechOf(row);
    const name = characterOf(speaker);
    return name && speechOf(`${name}: `).speaker === name ? name + row.slice(speaker.length) : row;
  });
  return rows.join('\n');
}

/** What the file itself says of a shot. */
function statedOf(shot: DraftShot, { company, isList, pictures }: Production): ShotPatch {
  const known = (uri = ''): string | undefined => (pictures.has(uri) ? uri : undefined);
  return {
    action: shot.action,
    dialogue: isList ? shot.dialogue : recast(shot.dialogue, company),
    camera: shot.camera,
    durationMs: shot.durationMs,
    prompt: shot.prompt,
    cast: shot.cast && company.dress(shot.cast),
    props: shot.props?.flatMap((name) => company.propOf(name) ?? []),
    leaveOut: shot.leaveOut?.filter(company.hasReference),
    layoutUri: known(shot.layoutUri),
    frameUri: known(shot.frameUri),
  };
}

/** For new words in an old shot. Its camera stays, and so does whatever the old words did not bring. */
function restaged(
  shown: ReturnType<typeof showShot>,
  shot: DraftShot,
  staging: Staging,
  company: Company,
): ShotPatch {
  const speakers = speechesOf(shown.dialogue).map(({ speaker }) => company.characterOf(speaker));
  const mentions = [...company.charactersIn(shown.action), ...company.propsIn(shown.action)];
  const brought = new Set([...speakers, ...mentions.map(({ value }) => value)]);
  const merged = (old: string[], staged: string[]): string[] =>
    [
      ...new Set([...old.filter((name) => staged.includes(name) || !brought.has(name)), ...staged]),
    ].slice(0, MAX_IN_A_SHOT);
  const worn = (name: string): Worn =>
    shown.cast.find((one) => one.name === name) ?? { name, outfit: '' };
  return {
    durationMs: shown.durationMs === durationOf(shown) ? durationOf(shot) : undefined,
    cast: merged(
      shown.cast.map(({ name }) => name),
      staging.cast,
    ).map(worn),
    props: merged(shown.props, staging.props),
  };
}

/** The scenes of a file, ready to be merged into a board. */
export function newDraft(scenes: DraftScene[], production: Production): NewScene[] {
  const { directory, company, isList } = production;

  function store(
    shot: DraftShot,
    staging: Staging,
    before: StoredShot,
    scene: StoredScene,
    change: string,
  ): StoredShot {
    if (change === 'kept' && !isList) return before;
    const byRules =
      change === 'added'
        ? { ...staging, cast: staging.cast.map((name) => ({ name })), durationMs: durationOf(shot) }
        : change === 'changed' && !isList
          ? restaged(showShot(directory, scene, before), shot, staging, company)
          : {};
    const patch = withFields<ShotPatch>(byRules, statedOf(shot, production));
    return withFields(
      before,
      storeShot(directory, before, { seen: scene.outfits, saved: scene.outfits }, patch),
    );
  }

  return scenes.map((scene) => ({
    key: keyOf(scene.heading),
    store(before, isChanged) {
      if (!isChanged && !isList) return before;
      const { heading, lighting, location, outfits } = scene;
      const named = {
        location: location && (company.locationOf(location) ?? ''),
        outfits: outfits && company.dress(outfits),
      };
      return withFields(before, storeScene(directory, before, { heading, lighting, ...named }));
    },
    shots: stageScene(scene, company).map(({ shot, ...staging }) => ({
      id: shot.id,
      key: keyOf(textOf(shot)),
      text: textOf(shot),
      store: (before, into, change) => store(shot, staging, before, into, change),
    })),
  }));
}
