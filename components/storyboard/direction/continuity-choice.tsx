import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { Picture } from '@/components/ui/picture';
import { Segments } from '@/components/ui/segments';
import type { ShotTarget } from '@/lib/client/draw-target';
import { findShot } from '@/lib/client/episodes/find-shot';
import { changeScene } from '@/lib/client/episodes/scene-edits';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { earlierShotOf } from '@/lib/client/episodes/shot-references';
import { useCanEdit } from '@/lib/client/session';
import {
  CONTINUITIES,
  EARLIER_FRAME_NAME,
  type Continuity,
} from '@/lib/rules/episodes/earlier-frame';
import type { Episode, Scene, Shot } from '@/lib/series/episodes/episode.contract';

const LABELS: Record<Continuity, string> = {
  off: 'Off',
  previous: 'Frame before',
  first: 'Scene’s first',
};
const CHOICES = CONTINUITIES.map((value) => ({ value, label: LABELS[value] }));

interface ContinuityChoiceProps {
  /** With a shot, it also shows the frame that goes along with that one. */
  target: Pick<ShotTarget, 'episode'> & { shot?: Shot };
  scene: Scene;
}

/** Whether an earlier frame of a scene goes to the model with its shots. */
export function ContinuityChoice({ target, scene }: ContinuityChoiceProps): ReactNode {
  const { episode, shot } = target;
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const isOn = scene.continuity !== 'off';
  if (!canEdit && !isOn) return null;
  return (
    <section>
      <h2 className="font-medium">Continuity</h2>
      <p className="mb-2 text-[13px] text-muted">
        Sends a kept frame with each shot of the scene, to match its light and set. It is priced as
        a reference, and outdates nothing.
      </p>
      {canEdit ? (
        <Segments
          label="Continuity"
          choices={CHOICES}
          value={scene.continuity}
          onChange={(continuity) => change(changeScene(scene.id, () => ({ continuity })))}
        />
      ) : (
        <p>{LABELS[scene.continuity]}</p>
      )}
      {isOn && shot && <EarlierFrame episode={episode} scene={scene} shot={shot} />}
    </section>
  );
}

interface EarlierFrameProps {
  episode: Episode;
  scene: Scene;
  shot: Shot;
}

function EarlierFrame({ episode, scene, shot }: EarlierFrameProps): ReactNode {
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const earlier = earlierShotOf(scene, shot);
  if (!earlier)
    return <p className="mt-2 text-[13px] text-muted">No frame is kept before this shot.</p>;
  const isSent = !shot.leaveOut.includes(EARLIER_FRAME_NAME);
  const toggle = (): void =>
    change(
      changeShot(shot.id, ({ leaveOut }) => ({
        leaveOut: [
          ...leaveOut.filter((one) => one !== EARLIER_FRAME_NAME),
          ...(isSent ? [EARLIER_FRAME_NAME] : []),
        ],
      })),
    );
  return (
    <label className="mt-2 flex w-fit items-center gap-2 text-[13px]">
      <input
        type="checkbox"
        className="size-4 shrink-0 accent-accent"
        checked={isSent}
        disabled={!canEdit}
        onChange={toggle}
      />
      <Picture
        uri={earlier.frameUri}
        alt=""
        width={160}
        className={clsx('h-10 w-16 shrink-0 rounded-md border bg-well', !isSent && 'opacity-35')}
      />
      <span>
        Send the frame of {findShot(episode, earlier.id)?.number}
        {earlier.frameStatus === 'outdated' && (
          <span className="block text-warning">It is outdated.</span>
        )}
      </span>
    </label>
  );
}
