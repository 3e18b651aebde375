import { useState, type ReactNode } from 'react';
import { COMPACT_CONTROL_CLASS } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { Segments } from '@/components/ui/segments';
import { countOf, formatNumber } from '@/lib/client/format';
import type { ImportedEntry, ImportResult } from '@/lib/imports/import-file.contract';
import { conflictsIn } from './conflict-choices';
import { ConflictList } from './conflict-list';
import { EntryList } from './entry-list';
import { RevisionList } from './revision-list';
import { SceneList } from './scene-list';
import { listsOf } from './summary';
import type { Choices } from './use-preview';

interface EpisodesPreviewProps {
  preview: ImportResult;
  /** The names of the series' characters. */
  cast: string[];
  choices: Choices;
  onChange: (choices: Choices) => void;
}

export function EpisodesPreview({
  preview,
  cast,
  choices,
  onChange,
}: EpisodesPreviewProps): ReactNode {
  const { episodes = [], guessedHeadings = 0 } = preview;
  const [chosen, setChosen] = useState('');
  const lists = listsOf(preview);
  const people = lists.filter(({ noun }) => noun === 'character');
  const places = lists.filter(({ noun }) => noun !== 'character');
  const castAs = new Map(Object.entries(choices.castAs ?? {}));

  function castingOf({ name, change, matched = '', byFormerName }: ImportedEntry): ReactNode {
    if (cast.length === 0 || (change !== 'added' && !byFormerName && !castAs.has(name)))
      return null;
    // A speaker who is given their own name is a new character.
    const choose = (member: string): void =>
      onChange({ ...choices, castAs: { ...choices.castAs, [name]: member } });
    return (
      <select
        aria-label={`Who ${name} is`}
        className={`${COMPACT_CONTROL_CLASS} w-40`}
        value={castAs.get(name) ?? (matched || name)}
        onChange={(event) => choose(event.target.value)}
      >
        {!cast.includes(name) && <option value={name}>New character</option>}
        {cast.map((member) => (
          <option key={member} value={member}>
            {member}
          </option>
        ))}
      </select>
    );
  }

  const views = [
    {
      value: 'Conflicts',
      count: conflictsIn(episodes).length,
      list: (
        <ConflictList
          episodes={episodes}
          resolve={choices.resolve}
          onChange={(resolve) => onChange({ ...choices, resolve })}
        />
      ),
    },
    {
      value: 'Changes',
      has: episodes.some(({ revision }) => revision),
      list: <RevisionList episodes={episodes} />,
    },
    {
      value: 'Scenes',
      count: episodes.flatMap(({ scenes }) => scenes).length,
      list: <SceneList episodes={episodes} />,
    },
    {
      value: 'Cast',
      count: preview.characters.length,
      list: <EntryList lists={people} controlFor={castingOf} />,
    },
    {
      value: 'Places',
      count: places.flatMap(({ entries }) => entries).length,
      list: <EntryList lists={places} />,
    },
  ].filter(({ has, count }) => has ?? count);
  const view = views.find(({ value }) => value === chosen) ?? views[0];
  if (!view) return <Notice tone="info">There are no scenes in this file.</Notice>;
  return (
    <div className="flex flex-col gap-2 max-sm:**:[button[role=radio]]:px-1.5">
      <Segments
        label="What to show"
        value={view.value}
        onChange={setChosen}
        choices={views.map(({ value, count }) => ({
          value,
          label: (
            <>
              {value}{' '}
              {count && <span className="font-normal max-sm:hidden">{formatNumber(count)}</span>}
            </>
          ),
        }))}
      />
      <div key={view.value}>{view.list}</div>
      {guessedHeadings > 0 && (
        <label className="flex w-fit items-center gap-2 py-1">
          <input
            type="checkbox"
            className="size-4 shrink-0 accent-accent"
            checked={choices.guessHeadings ?? true}
            onChange={(event) => onChange({ ...choices, guessHeadings: event.target.checked })}
          />
          Start scenes at {countOf(guessedHeadings, 'line')} in capitals without INT. or EXT.
        </label>
      )}
    </div>
  );
}
