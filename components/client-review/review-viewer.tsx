import { ChevronLeft, ChevronRight, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useRef, type KeyboardEvent, type ReactNode } from 'react';
import { ReplyEntry } from '@/components/reviews/reply-entry';
import { IconButton } from '@/components/ui/button';
import { useReturnFocus } from '@/components/ui/use-return-focus';
import { reviewPictureUrl } from '@/lib/client/paths';
import type { ReviewPicture } from '@/lib/reviews/client-review.contract';

interface ReviewViewerProps {
  token: string;
  picture: ReviewPicture;
  pictures: ReviewPicture[];
  /** Called with no picture to close the viewer. */
  onShow: (picture?: ReviewPicture) => void;
  /** The form under the replies. */
  children: ReactNode;
}

export function ReviewViewer({
  token,
  picture,
  pictures,
  onShow,
  children,
}: ReviewViewerProps): ReactNode {
  const { position, title, number, replies } = picture;
  const content = useRef<HTMLDivElement>(null);
  const returnFocus = useReturnFocus();
  const index = pictures.indexOf(picture);
  const step = (by: number): void => onShow(pictures.at((index + by) % pictures.length));

  function onKeyDown({ key, target }: KeyboardEvent): void {
    if ((target as Element).closest('form')) return;
    if (key === 'ArrowLeft') step(-1);
    if (key === 'ArrowRight') step(1);
  }

  return (
    <Dialog.Root open onOpenChange={() => onShow()}>
      <Dialog.Portal>
        {/* Radix lets only what is inside the overlay scroll. */}
        <Dialog.Overlay className="fixed inset-0 z-40 animate-appear overflow-y-auto bg-canvas">
          <Dialog.Content
            ref={content}
            className="flex min-h-full flex-col outline-none lg:h-full"
            onKeyDown={onKeyDown}
            onCloseAutoFocus={returnFocus}
            onOpenAutoFocus={(event) => {
              event.preventDefault();
              content.current?.focus();
            }}
          >
            <div className="flex h-14 shrink-0 items-center gap-1 border-b px-4">
              <Dialog.Title
                aria-live="polite"
                className="mr-auto flex min-w-0 gap-1 font-semibold whitespace-nowrap"
              >
                <bdi className="truncate">{title}</bdi> · Option {number}
              </Dialog.Title>
              <IconButton
                label="Previous"
                data-repeats
                icon={ChevronLeft}
                onClick={() => step(-1)}
              />
              <Dialog.Description className="text-[13px] whitespace-nowrap text-muted tabular-nums">
                {index + 1} of {pictures.length}
              </Dialog.Description>
              <IconButton label="Next" data-repeats icon={ChevronRight} onClick={() => step(1)} />
              <Dialog.Close asChild>
                <IconButton label="Close" icon={X} className="ml-2" />
              </Dialog.Close>
            </div>
            <div className="flex min-h-0 flex-1 max-lg:flex-col">
              <img
                key={position}
                src={reviewPictureUrl(token, position, 1280)}
                alt={`${title}, option ${number}`}
                className="min-h-52 min-w-0 bg-panel object-contain max-lg:max-h-[70dvh] lg:flex-1 lg:p-6"
              />
              <div className="flex shrink-0 flex-col gap-5 p-4 lg:w-90 lg:overflow-y-auto lg:border-l lg:p-5">
                <ul
                  aria-label="Replies"
                  aria-live="polite"
                  className="flex flex-col gap-4 border-b pb-5 empty:sr-only"
                >
                  {replies.map((reply, index) => (
                    <ReplyEntry key={index} reply={reply} />
                  ))}
                </ul>
                {children}
              </div>
            </div>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
