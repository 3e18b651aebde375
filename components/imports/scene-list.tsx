import { ChevronRight, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { countOf, formatDuration, isolate } from '@/lib/client/format';
import type { ImportedEpisode, ImportedScene } from '@/lib/imports/import-file.contract';
import { shotNumber } from '@/lib/rules/episodes/timeline';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import { ChangeBadge, PreviewList, PreviewSection } from './preview-list';

function SceneRow({ scene, index }: { scene: ImportedScene; index: number }): ReactNode {
  // A feature has thousands of shots, so only those of an open scene are on the page.
  const [isOpen, setOpen] = useState(false);
  const { heading, location, cast, shotCount, shots = [] } = scene;
  return (
    <li className="border-t">
      <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="flex cursor-pointer list-none items-start gap-2 px-3 py-2 -outline-offset-2 hover:bg-panel">
          <ChevronRight className="mt-0.5 size-4 shrink-0 text-muted group-open:rotate-90" />
          <span className="min-w-0 flex-1">
            <bdi className="block truncate font-medium">{heading || 'No heading'}</bdi>
            <bdi className="block truncate text-[13px] text-muted">
              {[location, cast.join(', ')].filter(Boolean).join(' · ')}
            </bdi>
          </span>
          <span className="text-[13px] text-muted">{countOf(shotCount, 'shot')}</span>
        </summary>
        {isOpen && (
          <ol className="flex flex-col gap-2 pr-3 pb-3 pl-9 text-[13px]">
            {shots.map(({ action, dialogue, camera, durationMs, cast: worn }, at) => (
              <li key={at} className="wrap-anywhere whitespace-pre-line">
                <p className="text-xs text-muted tabular-nums">
                  {[shotNumber(index, at), camera, `${durationMs / 1000} s`]
                    .filter(Boolean)
                    .join(' · ')}
                </p>
                <p dir="auto">{[action, dialogue].filter(Boolean).join('\n')}</p>
                <p className="mt-0.5 flex items-center gap-1.5 text-xs text-muted">
                  <Users aria-hidden className="size-3.5 shrink-0" />
                  <span className="sr-only">Cast: </span>
                  {worn
                    .map(({ name, outfit }) =>
                      isolate(outfit === EVERYDAY ? name : `${name} (${outfit})`),
                    )
                    .join(', ') || 'Nobody'}
                </p>
              </li>
            ))}
          </ol>
        )}
      </details>
    </li>
  );
}

export function SceneList({ episodes }: { episodes: ImportedEpisode[] }): ReactNode {
  return (
    <PreviewList label="Scenes">
      {episodes.map(({ title, season, change, shotCount, durationMs, scenes }, at) => (
        <PreviewSection
          key={at}
          title={[season, title].filter(Boolean).join(' · ')}
          note={
            <>
              {countOf(shotCount, 'shot')}, {formatDuration(durationMs)}{' '}
              <ChangeBadge change={change} />
            </>
          }
        >
          {scenes.map((scene, index) => (
            <SceneRow key={index} scene={scene} index={index} />
          ))}
        </PreviewSection>
      ))}
    </PreviewList>
  );
}
