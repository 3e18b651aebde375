import clsx from 'clsx';
import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { Button } from '@/components/ui/button';
import { Picture } from '@/components/ui/picture';
import { flipSides } from '@/lib/client/episodes/scene-edits';
import { useCanEdit } from '@/lib/client/session';
import { sidesOf } from '@/lib/rules/episodes/sides';
import { findByName } from '@/lib/rules/names';
import type { Episode, Scene } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';

interface ScreenSidesProps {
  flow: Flow;
  episode: Episode;
  scene: Scene;
}

/** Who stands where throughout a scene. */
export function ScreenSides({ flow, episode, scene }: ScreenSidesProps): ReactNode {
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const names = sidesOf(flow.characters, scene);
  if (names.length === 0) return null;
  const isAlone = names.length === 1;
  return (
    <section>
      <div className="flex h-8 items-center justify-between">
        <h2 className="font-medium">Screen sides</h2>
        {canEdit && (
          <Button
            variant="ghost"
            size="small"
            icon={ArrowLeftRight}
            aria-label="Flip the screen sides"
            className="-mr-2"
            onClick={() => change(flipSides(scene.id), { says: 'Flipped the scene’s sides' })}
          >
            Flip
          </Button>
        )}
      </div>
      <ol
        aria-label="From screen left to right"
        // Screen left is left in every language.
        dir="ltr"
        className="flex flex-wrap justify-between gap-x-3 gap-y-1.5 rounded-lg bg-well p-2"
      >
        {names.map((name) => {
          const uri = findByName(flow.characters, name)?.referenceImageUri;
          return (
            <li
              key={name}
              className={clsx(
                'flex min-w-0 items-center gap-1.5 text-[13px]',
                isAlone && scene.flipped && 'ml-auto',
              )}
            >
              {uri && (
                <Picture uri={uri} alt="" width={160} crop className="size-6 shrink-0 rounded-md" />
              )}
              <bdi className="truncate">{name}</bdi>
            </li>
          );
        })}
      </ol>
      <p className="mt-1.5 text-[13px] text-muted">
        {isAlone
          ? `Faces screen ${scene.flipped ? 'left' : 'right'} in every shot of the scene.`
          : 'Left to right in every shot of the scene. Eyelines follow.'}
      </p>
    </section>
  );
}
