import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ListedModel } from '@/components/billing/credits/model-summary';
import { useChange } from '@/components/editing/use-change';
import { useDrawingChoice } from '@/components/generation/use-drawing-choice';
import { Link } from '@/components/ui/link';
import { Picture } from '@/components/ui/picture';
import type { ShotTarget } from '@/lib/client/draw-target';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import {
  referencesOf,
  sentCountOf,
  type ShotReference,
} from '@/lib/client/episodes/shot-references';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import type { Scene } from '@/lib/series/episodes/episode.contract';
import { LayoutChoice } from './layout-choice';

/** Users report that more than about this many confuse some models. */
const COMFORTABLE_COUNT = 3;
const TILE_CLASS = 'size-16 rounded-lg border';

const NOTHING_YET = 'The kept pictures of its cast, location and props go to the model.';

function adviceOn(count: number, overtaxed: ListedModel | undefined): string {
  if (overtaxed)
    return `${overtaxed.label} takes ${overtaxed.maxReferences} at most: untick some, or choose another model.`;
  if (count > COMFORTABLE_COUNT)
    return 'More than three can confuse a model: if faces get mixed up, untick some.';
  return 'What is not ticked is drawn from its description.';
}

/** The pictures that go to the model with this shot. */
export function ShotReferences({ target, scene }: { target: ShotTarget; scene: Scene }): ReactNode {
  const { flow, episode, shot } = target;
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const { models } = useDrawingChoice(flow);
  const references = referencesOf(flow, scene, shot);
  const count = sentCountOf(references, scene, shot);
  const overtaxed = models.find(({ maxReferences }) => count > maxReferences);

  function toggle({ name, isLeftOut }: ShotReference): void {
    change(
      changeShot(shot.id, ({ leaveOut }) => ({
        leaveOut: [...leaveOut.filter((one) => one !== name), ...(isLeftOut ? [] : [name])],
      })),
    );
  }

  return (
    <div className="flex flex-col gap-4">
      <section>
        <h2 className="font-medium">References</h2>
        <p className={clsx('mb-2 text-[13px]', overtaxed ? 'text-warning' : 'text-muted')}>
          {references.length === 0 ? NOTHING_YET : `${countOf(count, 'picture')} for the model. `}
          {canEdit && references.length > 0 && adviceOn(count, overtaxed)}
        </p>
        <ul className="flex flex-wrap gap-2">
          {references.map((reference) => {
            const { id, name, uri, isLeftOut } = reference;
            const caption = (
              <bdi className="mt-1 line-clamp-2 text-xs wrap-normal text-muted">{name}</bdi>
            );
            return (
              <li key={id} className="w-16" title={name}>
                {uri ? (
                  <button
                    role="checkbox"
                    aria-checked={!isLeftOut}
                    aria-label={`Send ${name}`}
                    disabled={!canEdit}
                    className="relative block w-full rounded-lg text-start disabled:cursor-default"
                    onClick={() => toggle(reference)}
                  >
                    <Picture
                      uri={uri}
                      alt=""
                      width={160}
                      crop
                      className={clsx(TILE_CLASS, 'bg-well', isLeftOut && 'opacity-35 grayscale')}
                    />
                    <span
                      className={clsx(
                        'absolute top-1 right-1 grid size-4.5 place-items-center rounded-[5px] border shadow-xs',
                        isLeftOut ? 'border-muted bg-raised' : 'border-accent bg-accent text-white',
                      )}
                    >
                      {!isLeftOut && <Check className="size-3" strokeWidth={3} />}
                    </span>
                    {caption}
                  </button>
                ) : (
                  <Link href={paths.entry(flow.flowId, id)} className="block rounded-lg">
                    <span
                      className={clsx(
                        TILE_CLASS,
                        'grid place-items-center border-dashed border-edge p-1 text-center text-xs text-warning hover:bg-well',
                      )}
                    >
                      No picture yet
                    </span>
                    {caption}
                  </Link>
                )}
              </li>
            );
          })}
        </ul>
      </section>
      <LayoutChoice target={target} />
    </div>
  );
}
