import type { ReactNode } from 'react';
import { OutdatedNotice } from '@/components/generation/candidates/outdated-notice';
import { subjectOf, type ShotTarget } from '@/lib/client/draw-target';
import { useOperation } from '@/lib/client/use-operation';
import { Frame } from './frame';

export function KeptFrame({ target, number }: { target: ShotTarget; number: string }): ReactNode {
  const { shot } = target;
  const seriesId = target.flow.flowId;
  const { data } = useOperation('list_candidates', {
    seriesId,
    subject: subjectOf(target),
    show: 'kept',
  });
  const reason = data?.candidates.find(({ image }) => image.uri === shot.frameUri)?.outdated;
  return (
    <section aria-label="Kept frame" className="flex flex-col gap-3">
      <div className="overflow-hidden card">
        <Frame
          shot={shot}
          alt={`The kept frame of shot ${number}`}
          width={640}
          className="aspect-(--frame) max-h-[45dvh] w-full"
        />
      </div>
      {reason && <OutdatedNotice seriesId={seriesId} uri={shot.frameUri} reason={reason} />}
    </section>
  );
}
