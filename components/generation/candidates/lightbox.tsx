import {
  ChevronLeft,
  ChevronRight,
  Columns2,
  Download,
  Pin,
  X,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useRef, type ReactNode } from 'react';
import { Button, buttonClass, IconButton } from '@/components/ui/button';
import { useCommands, type Command } from '@/lib/client/commands';
import { optionLabel, subjectLabel } from '@/lib/client/designs';
import { pictureUrl } from '@/lib/client/paths';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { CandidateFacts } from './candidate-facts';
import { Comments } from './comments';
import type { Viewing } from './use-viewing';
import { useLinkedZoom, ZoomPane } from './zoom-pane';

const ZOOM_KEYS: Record<string, 'in' | 'out' | 'fit'> = {
  '+': 'in',
  '=': 'in',
  '-': 'out',
  0: 'fit',
};

interface LightboxProps {
  seriesId: string;
  viewing: Viewing;
  shown: Candidate;
  /** Puts the focus somewhere once it has closed. */
  onClosed: () => void;
  /** What can be done to the picture. */
  children: ReactNode;
}

export function Lightbox(props: LightboxProps): ReactNode {
  const { seriesId, viewing, shown, onClosed, children } = props;
  const content = useRef<HTMLDivElement>(null);
  const zoom = useLinkedZoom();
  const { candidates, pinned, show } = viewing;
  const { number, image, subject } = shown;
  const name = subjectLabel(subject);
  const option = optionLabel(shown);
  const index = candidates.indexOf(shown);
  const [previous, next] = [candidates[index - 1], candidates[index + 1]];

  useCommands('Enlarged picture', (target) => {
    const commands: Command[] = [
      {
        label: 'Previous and next picture',
        keys: ['arrowleft', 'arrowright'],
        isMovement: true,
        run: (key) => show((key === 'arrowleft' ? previous : next) ?? shown),
      },
      {
        label: 'Zoom in, out, and to fit',
        keys: Object.keys(ZOOM_KEYS),
        isMovement: true,
        run: (key = '') => zoom.step(ZOOM_KEYS[key] ?? 'fit'),
      },
      {
        label: 'Go back',
        keys: ['space'],
        run: () => target === content.current && show(undefined),
      },
    ];
    return commands.map((command) => ({ ...command, alsoIn: '[data-lightbox]' }));
  });

  return (
    <Dialog.Root open onOpenChange={() => show(undefined)}>
      <Dialog.Portal>
        {/* Radix stops the page from scrolling only while there is an overlay. */}
        <Dialog.Overlay />
        <Dialog.Content
          ref={content}
          aria-describedby={undefined}
          className="fixed inset-0 z-40 flex animate-appear bg-panel outline-none max-md:flex-col max-md:overflow-y-auto"
          data-lightbox
          data-undoable
          // The only thing outside is a toast, whose Undo must leave the lightbox open.
          onInteractOutside={(event) => event.preventDefault()}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            content.current?.focus();
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            onClosed();
          }}
        >
          <div className="flex min-w-0 flex-col max-md:h-[72dvh] max-md:shrink-0 md:flex-1">
            <div className="flex h-14 shrink-0 items-center gap-1 px-4">
              <Dialog.Title
                aria-live="polite"
                className="mr-auto flex min-w-0 gap-1 font-medium whitespace-nowrap"
              >
                <bdi className="truncate">{name}</bdi> · {option}
              </Dialog.Title>
              <a
                href={pictureUrl(image.uri)}
                download={`${name} ${number}.${image.mimeType.replace('image/', '')}`}
                aria-label="Download"
                title="Download"
                className={buttonClass({ variant: 'ghost', size: 'icon' })}
              >
                <Download />
              </a>
              <Dialog.Close asChild>
                <IconButton label="Close" icon={X} />
              </Dialog.Close>
            </div>
            <div className="flex min-h-0 flex-1 gap-2 px-2 max-sm:flex-col">
              {pinned && <ZoomPane name="pinned" zoom={zoom} {...pinned} isLabelled />}
              <ZoomPane
                name="shown"
                zoom={zoom}
                uri={image.uri}
                label={option}
                isLabelled={Boolean(pinned)}
              />
            </div>
            <div className="flex h-14 shrink-0 items-center justify-center gap-1 px-2 text-[13px] whitespace-nowrap text-muted tabular-nums">
              <IconButton
                label="Previous"
                data-repeats
                icon={ChevronLeft}
                disabled={!previous}
                onClick={() => show(previous)}
              />
              {index + 1} of {candidates.length}
              <IconButton
                label="Next"
                data-repeats
                icon={ChevronRight}
                disabled={!next}
                onClick={() => show(next)}
              />
              <span className="mx-1 h-5 border-l sm:mx-3" />
              <IconButton
                label="Zoom out"
                data-repeats
                icon={ZoomOut}
                onClick={() => zoom.step('out')}
              />
              <IconButton
                label="Zoom in"
                data-repeats
                icon={ZoomIn}
                onClick={() => zoom.step('in')}
              />
              <Button
                variant={pinned ? 'chosen' : 'ghost'}
                size="small"
                icon={Columns2}
                aria-pressed={Boolean(pinned)}
                onClick={() => viewing.compare(shown)}
              >
                <span className="max-sm:sr-only">Compare</span>
              </Button>
              {pinned && (
                <IconButton
                  label={`Compare the others with ${option.toLowerCase()}`}
                  icon={Pin}
                  onClick={viewing.pinShown}
                />
              )}
            </div>
          </div>
          <aside
            aria-label="About this picture"
            className="flex shrink-0 flex-col gap-5 bg-canvas p-4 max-md:grow max-md:border-t md:w-80 md:overflow-y-auto md:border-l"
          >
            {children}
            {number > 0 && <Comments seriesId={seriesId} candidate={shown} />}
            <CandidateFacts viewing={viewing} candidate={shown} />
          </aside>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
