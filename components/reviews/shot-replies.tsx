import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { LoadFailure } from '@/components/ui/load-failure';
import { Picture } from '@/components/ui/picture';
import { Section } from '@/components/ui/section';
import { ShowMore } from '@/components/ui/show-more';
import { paths } from '@/lib/client/paths';
import { usePages } from '@/lib/client/use-operation';
import type { ShotComment } from '@/lib/reviews/replies.contract';
import { CommentList } from './shot-comments';

/** What clients said about the shots of every episode. */
export function ShotReplies({ flowId }: { flowId: string }): ReactNode {
  const pages = usePages('list_shot_comments', { flowId, limit: 200 });
  const comments = pages.data?.pages.flatMap((page) => page.comments) ?? [];
  if (pages.isError && !pages.data)
    return <LoadFailure what="the comments on shots" query={pages} />;
  if (comments.length === 0) return null;
  const onShot = (episodeId: string, shotId: string): ShotComment[] =>
    comments.filter((one) => one.episodeId === episodeId && one.shotId === shotId);
  const latest = comments.filter((one) => onShot(one.episodeId, one.shotId)[0] === one);
  return (
    <Section
      title="On shots"
      description="By shot, the latest first, with the frame that the client saw."
    >
      {latest.map(({ episodeId, episodeTitle, shotId, shotNumber, shotRemoved, frameUri }) => (
        <article
          key={episodeId + shotId}
          className="flex items-start gap-4 card p-4 max-sm:flex-col"
        >
          <div className="grid aspect-video w-full shrink-0 place-items-center overflow-hidden rounded-lg bg-well text-[13px] text-muted sm:w-52">
            {frameUri ? (
              <Picture uri={frameUri} alt="" width={320} className="aspect-video w-full" />
            ) : (
              'No frame'
            )}
          </div>
          <div className="min-w-0 flex-1">
            <h3 className="mb-3 font-semibold">
              <bdi>{episodeTitle}</bdi> ·{' '}
              {shotRemoved ? (
                `Shot ${shotNumber}, since deleted`
              ) : (
                <Link href={paths.episode(flowId, episodeId, { shot: shotId })} className="link">
                  Shot {shotNumber}
                </Link>
              )}
            </h3>
            <CommentList flowId={flowId} comments={onShot(episodeId, shotId)} />
          </div>
        </article>
      ))}
      <ShowMore pages={pages} />
    </Section>
  );
}
