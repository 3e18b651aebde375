import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { PromptText } from '@/components/generation/prompt-text';
import { SentPictures } from '@/components/generation/sent-pictures';
import { useNextDrawing } from '@/components/generation/use-candidates-order';
import { LoadFailure } from '@/components/ui/load-failure';
import { Skeleton } from '@/components/ui/skeleton';
import type { ShotTarget } from '@/lib/client/draw-target';

/** The words and the pictures that the model would get for this shot, as the studio has it saved. */
export function ExactPrompt({ target }: { target: ShotTarget }): ReactNode {
  const query = useNextDrawing(target);
  const next = query.data?.nextDrawing;
  return (
    <section aria-label="What the model gets">
      <details open className="group">
        <summary className="flex h-8 cursor-pointer list-none items-center justify-between rounded-md">
          <h2 className="font-medium">What the model gets</h2>
          <ChevronRight className="size-4 text-muted group-open:rotate-90" />
        </summary>
        {query.isPending && <Skeleton block="h-48" />}
        {query.isError && !next && <LoadFailure what="the prompt" query={query} />}
        {next && (
          <div className="flex flex-col gap-2">
            <PromptText prompt={next.prompt} />
            {next.references.length > 0 && <SentPictures references={next.references} />}
          </div>
        )}
      </details>
    </section>
  );
}
