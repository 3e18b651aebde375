import { ChevronLeft, ChevronRight, Download, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useRef, type KeyboardEvent, type ReactNode } from 'react';
import { buttonClass, IconButton } from '@/components/ui/button';
import { Picture } from '@/components/ui/picture';
import { pictureUrl } from '@/lib/client/paths';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { KeepButtons } from './keep-buttons';
import type { Keeping } from './use-keep';
import { plainKey } from './use-shortcuts';

interface LightboxProps {
  name: string;
  candidates: Candidate[];
  shown: Candidate;
  keeping: Keeping;
  /** With no uri, it closes. */
  onShow: (uri?: string) => void;
  /** Puts the focus somewhere once it has closed. */
  onClosed: () => void;
}

export function Lightbox({
  name,
  candidates,
  shown,
  keeping,
  onShow,
  onClosed,
}: LightboxProps): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  const { number, image } = shown;
  const index = candidates.indexOf(shown);
  const previous = candidates[index - 1]?.image.uri;
  const next = candidates[index + 1]?.image.uri;

  function onKeyDown(event: KeyboardEvent): void {
    const key = plainKey(event);
    if (key === 'arrowleft' && previous) onShow(previous);
    else if (key === 'arrowright' && next) onShow(next);
    else if (key === 'k') keeping.keep?.(image.uri);
    else if (key === 'u') keeping.undo?.();
    else if (key === ' ' && event.target === content.current) onShow();
    else return;
    event.preventDefault();
  }

  return (
    <Dialog.Root open onOpenChange={() => onShow()}>
      <Dialog.Portal>
        {/* Radix stops the page from scrolling only while there is an overlay. */}
        <Dialog.Overlay />
        <Dialog.Content
          ref={content}
          className="fixed inset-0 z-40 flex animate-appear flex-col bg-panel outline-none"
          onKeyDown={onKeyDown}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            content.current?.focus();
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            onClosed();
          }}
        >
          <div className="flex h-14 shrink-0 items-center gap-2 px-4">
            <Dialog.Title
              aria-live="polite"
              className="flex min-w-0 gap-1 font-medium whitespace-nowrap"
            >
              <bdi className="truncate">{name}</bdi> · Option {number}
            </Dialog.Title>
            <Dialog.Description className="text-[13px] whitespace-nowrap text-muted max-sm:sr-only">
              {image.width} × {image.height}
            </Dialog.Description>
            <a
              href={pictureUrl(image.uri)}
              download={`${name} ${number}.${image.mimeType.replace('image/', '')}`}
              aria-label="Download"
              title="Download"
              className={buttonClass({ variant: 'ghost', size: 'icon', className: 'ml-auto' })}
            >
              <Download />
            </a>
            <Dialog.Close asChild>
              <IconButton label="Close" icon={X} />
            </Dialog.Close>
          </div>
          <Picture
            key={image.uri}
            uri={image.uri}
            alt={`Option ${number} for ${name}`}
            className="min-h-0 w-full flex-1"
          />
          <div className="flex h-16 shrink-0 grid-cols-[1fr_auto_1fr] items-center justify-between px-4 sm:grid">
            <div className="col-start-2 flex items-center gap-2 text-[13px] text-muted tabular-nums">
              <IconButton
                label="Previous"
                icon={ChevronLeft}
                disabled={!previous}
                onClick={() => onShow(previous)}
              />
              {index + 1} of {candidates.length}
              <IconButton
                label="Next"
                icon={ChevronRight}
                disabled={!next}
                onClick={() => onShow(next)}
              />
            </div>
            <div className="justify-self-end">
              <KeepButtons candidate={shown} keeping={keeping} />
            </div>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
