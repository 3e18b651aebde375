import { Plus } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { SavedField } from '@/components/editing/saved-field';
import { useChange } from '@/components/editing/use-change';
import { Button } from '@/components/ui/button';
import { PictureOption, PictureOptions } from '@/components/ui/picture-options';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import {
  cameraSetupOf,
  SHOT_ANGLES,
  SHOT_FRAMINGS,
  SHOT_SIZES,
  withCameraSetup,
  type ShotSize,
} from '@/lib/rules/episodes/camera';
import {
  isLabelledTitleCard,
  TITLE_CARD,
  titleCardOf,
  withoutTitleCard,
} from '@/lib/rules/episodes/title-card';
import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';
import { CameraArt, type CameraOption } from './camera-art';
import { DurationField } from './duration-field';

/** The size, framing and angle of a shot as pictures, the text that holds them, and its length. */
export function CameraFields({ episode, shot }: { episode: Episode; shot: Shot }): ReactNode {
  const change = useChange(episode);
  const setup = cameraSetupOf(shot.camera);
  const isCard = titleCardOf(shot) !== undefined;
  const write = (cameraOf: (camera: string) => string): void =>
    change(changeShot(shot.id, ({ camera }) => ({ camera: cameraOf(camera) })));
  const setSize = (size: ShotSize | typeof TITLE_CARD | null): void =>
    write((camera) => {
      const rest = withoutTitleCard(camera);
      if (size !== TITLE_CARD) return withCameraSetup(rest, { size });
      return [TITLE_CARD, withCameraSetup(rest, { size: null })].filter(Boolean).join(', ');
    });
  return (
    <div className="@container">
      <div className="grid items-start gap-x-6 gap-y-3 @2xl:grid-cols-2">
        <div className="grid grid-cols-3 gap-2">
          <CameraChoice
            label="Size"
            terms={[...SHOT_SIZES, TITLE_CARD]}
            value={isCard ? TITLE_CARD : setup.size}
            isFixed={isLabelledTitleCard(shot)}
            onChange={setSize}
          />
          {!isCard && (
            <>
              <CameraChoice
                label="Framing"
                terms={SHOT_FRAMINGS}
                value={setup.framing}
                onChange={(framing) => write((camera) => withCameraSetup(camera, { framing }))}
              />
              <CameraChoice
                label="Angle"
                terms={SHOT_ANGLES}
                value={setup.angle}
                onChange={(angle) => write((camera) => withCameraSetup(camera, { angle }))}
              />
            </>
          )}
        </div>
        <div className="grid grid-cols-[minmax(0,1fr)_4.5rem] items-start gap-3">
          <SavedField
            holder={episode}
            field={{
              flowId: episode.seriesId,
              episodeId: episode.episodeId,
              partId: shot.id,
              name: 'camera',
            }}
            label="Camera"
            placeholder="Close-up, low angle"
          />
          <DurationField episode={episode} shot={shot} />
        </div>
      </div>
    </div>
  );
}

interface CameraChoiceProps<Term> {
  label: string;
  terms: readonly Term[];
  value: Term | undefined;
  /** Something other than the camera decides it. */
  isFixed?: boolean;
  onChange: (term: Term | null) => void;
}

function CameraChoice<Term extends CameraOption>({
  label,
  terms,
  value,
  isFixed,
  onChange,
}: CameraChoiceProps<Term>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const canEdit = useCanEdit() && !isFixed;

  function choose(term: Term | null): void {
    onChange(term);
    setOpen(false);
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger
        disabled={!canEdit}
        className="grid h-15.5 min-w-0 grid-cols-[minmax(0,1fr)_auto] content-between items-center rounded-lg border border-edge bg-raised p-1.5 text-left text-xs shadow-xs enabled:hover:bg-panel disabled:cursor-default disabled:border-line"
      >
        <span className="self-start pl-0.5 whitespace-nowrap text-muted">{label}</span>
        <span
          className={`grid h-6 w-9 place-items-center overflow-hidden rounded-sm ${value ? '' : 'border border-dashed border-edge text-muted'}`}
        >
          {value ? <CameraArt term={value} /> : canEdit && <Plus className="size-3.5" />}
        </span>
        <span className={`col-span-2 truncate pl-0.5 ${value ? 'font-medium' : 'text-muted'}`}>
          {value ?? 'Any'}
        </span>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          sideOffset={6}
          collisionPadding={12}
          className="z-50 max-h-(--radix-popover-content-available-height) w-92 max-w-[calc(100vw-1.5rem)] animate-appear overflow-y-auto card p-3 shadow-xl outline-none"
        >
          <PictureOptions
            label={label}
            className="grid grid-cols-3 gap-2.5"
            value={value}
            onChange={(term) => choose(term ?? value ?? null)}
          >
            {terms.map((term) => (
              <PictureOption key={term} value={term}>
                <CameraArt term={term} />
              </PictureOption>
            ))}
          </PictureOptions>
          {value && (
            <Button
              variant="ghost"
              size="small"
              className="mt-2 -mb-1 w-full"
              onClick={() => choose(null)}
            >
              Leave it to the model
            </Button>
          )}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
