import { Popover } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { Button, buttonClass } from '@/components/ui/button';
import type { Episode, Shot } from '@/lib/series/episodes/episode.contract';
import { CameraFields } from '../camera/camera-fields';
import { ShotWords } from '../shot/shot-words';
import { shotLink } from './address';

interface QuickEditProps {
  episode: Episode;
  shot: Shot;
  number: string;
  /** The focus goes back to the card, unless a click has put it elsewhere. */
  onClose: (returnsFocus: boolean) => void;
}

/** A shot's words, without leaving the board. It opens beside the element that holds it. */
export function QuickEdit({ episode, shot, number, onClose }: QuickEditProps): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  const [hasRoomBeside] = useState(() => matchMedia('(width >= 64rem)').matches);
  const isLeft = useRef(false);
  return (
    <Popover.Root open onOpenChange={() => onClose(!isLeft.current)}>
      <Popover.Anchor className="pointer-events-none absolute inset-x-0 top-0 lg:bottom-0" />
      <Popover.Portal>
        <Popover.Content
          ref={content}
          aria-label={`Edit shot ${number}`}
          side={hasRoomBeside ? 'right' : 'bottom'}
          align="start"
          sideOffset={8}
          collisionPadding={12}
          className="z-30 flex max-h-(--radix-popper-available-height) w-96 max-w-[calc(100vw-1.5rem)] animate-appear flex-col gap-4 overflow-y-auto card p-4 shadow-2xl outline-none"
          onInteractOutside={() => (isLeft.current = true)}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            const action = content.current?.querySelector('textarea');
            action?.focus({ preventScroll: true });
            action?.setSelectionRange(action.value.length, action.value.length);
          }}
        >
          <ShotWords episode={episode} shot={shot} />
          <CameraFields episode={episode} shot={shot} />
          <div className="flex justify-between gap-2">
            <a
              {...shotLink(shot.id)}
              className={buttonClass({ variant: 'ghost', size: 'small', className: '-ml-2.5' })}
            >
              Cast, props and frames
            </a>
            <Popover.Close asChild>
              <Button size="small">Done</Button>
            </Popover.Close>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
