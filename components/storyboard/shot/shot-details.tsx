import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { Button } from '@/components/ui/button';
import type { ShotTarget } from '@/lib/client/draw-target';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import type { Scene, Shot } from '@/lib/series/episodes/episode.contract';
import type { ShotPatch } from '@/lib/series/episodes/save-episode.contract';
import { DesignPicker } from './design-picker';
import { ShotConditions } from './shot-conditions';
import { WornList } from './worn-list';

export function ShotDetails({ target, scene }: { target: ShotTarget; scene: Scene }): ReactNode {
  const { flow, episode, shot } = target;
  const canEdit = useCanEdit();
  const apply = useChange(episode);
  const change = (patch: (now: Shot) => ShotPatch): void => apply(changeShot(shot.id, patch));
  const castWithout = ({ cast }: Shot, name: string): Shot['cast'] =>
    cast.filter((one) => one.name !== name);
  const propsWithout = ({ props }: Shot, name: string): string[] =>
    props.filter((one) => one !== name);
  const addButton = (label: string): ReactNode => (
    <Button variant="ghost" size="small" icon={Plus} aria-label={label} className="-mr-2">
      Add
    </Button>
  );

  return (
    <>
      <section>
        <div className="flex h-8 items-center justify-between">
          <h2 className="font-medium">Cast</h2>
          {canEdit && (
            <DesignPicker
              flow={flow}
              kind="character"
              except={shot.cast.map(({ name }) => name)}
              trigger={addButton('Add a character')}
              onPick={(name) => change((now) => ({ cast: [...castWithout(now, name), { name }] }))}
            />
          )}
        </div>
        <WornList
          flow={flow}
          worn={shot.cast}
          inherited={scene.outfits}
          onDress={(name, outfit) =>
            change(({ cast }) => ({
              cast: cast.map((one) => (one.name === name ? { name, outfit } : one)),
            }))
          }
          onRemove={(name) => change((now) => ({ cast: castWithout(now, name) }))}
        />
        {shot.cast.length === 0 && (
          <p className="text-[13px] text-muted">Nobody is in the frame.</p>
        )}
        <ShotConditions target={target} />
      </section>
      <section>
        <div className="flex h-8 items-center justify-between">
          <h2 className="font-medium">Props</h2>
          {canEdit && (
            <DesignPicker
              flow={flow}
              kind="prop"
              except={shot.props}
              trigger={addButton('Add a prop')}
              onPick={(name) => change((now) => ({ props: [...propsWithout(now, name), name] }))}
            />
          )}
        </div>
        <ul className="flex flex-wrap gap-1.5">
          {shot.props.map((name) => (
            <li
              key={name}
              className="flex h-8 max-w-full items-center rounded-lg bg-well px-2.5 text-[13px]"
            >
              <bdi className="truncate">{name}</bdi>
              {canEdit && (
                <button
                  aria-label={`Take ${name} out of the shot`}
                  className="-mr-1.5 ml-1 grid size-6 shrink-0 place-items-center rounded-md text-muted hover:text-ink"
                  onClick={() => change((now) => ({ props: propsWithout(now, name) }))}
                >
                  <X className="size-3.5" />
                </button>
              )}
            </li>
          ))}
        </ul>
        {shot.props.length === 0 && <p className="text-[13px] text-muted">None.</p>}
      </section>
    </>
  );
}
