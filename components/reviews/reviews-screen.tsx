'use client';

import { Link2, MessagesSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { seriesTrail, WithSeries } from '@/components/editing/with-series';
import { Screen, ScreenHeading } from '@/components/shell/screen';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { Section } from '@/components/ui/section';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { useCanEdit } from '@/lib/client/session';
import { usePages } from '@/lib/client/use-operation';
import { tellApart } from '@/lib/rules/names';
import type { Flow } from '@/lib/series/flow.contract';
import { LinkRow } from './link-row';
import { Replies } from './replies';
import { ShareShortlistDialog } from './share-shortlist-dialog';
import { ShotReplies } from './shot-replies';

const SKELETON = <Skeleton className="flex flex-col gap-3" block="h-20" count={2} />;

export function ReviewsScreen({ flowId }: { flowId: string }): ReactNode {
  return (
    <WithSeries flowId={flowId} layout="narrow" skeleton={<div className="mt-21">{SKELETON}</div>}>
      {(flow) => <Reviews flow={flow} />}
    </WithSeries>
  );
}

function Reviews({ flow }: { flow: Flow }): ReactNode {
  const { flowId } = flow;
  const [isMaking, setMaking] = useState(false);
  const canEdit = useCanEdit();
  const pages = usePages('list_review_links', { flowId, limit: 10 });
  const links = pages.data?.pages.flatMap((page) => page.links);
  return (
    <Screen title="Reviews" trail={seriesTrail(flow)} layout="narrow">
      <ScreenHeading
        title="Reviews"
        lead="Show a client your shortlist or an episode. They need no account."
      >
        {canEdit && (
          <Button variant="primary" icon={Link2} onClick={() => setMaking(true)}>
            New review link
          </Button>
        )}
      </ScreenHeading>
      {!links ? (
        pages.isError ? (
          <LoadFailure what="the review links" query={pages} />
        ) : (
          SKELETON
        )
      ) : links.length === 0 ? (
        <EmptyState icon={MessagesSquare} title="No review links yet">
          {canEdit
            ? 'Star the candidates that a client should see, then make a link, or choose Share on an episode. Their comments and approvals arrive here.'
            : "Clients' comments and approvals arrive here once an editor has shared a link."}
        </EmptyState>
      ) : (
        <>
          <Section
            title="Links"
            description="Each shows the pictures that were starred when it was made, or an episode as it is now."
          >
            <ul className="divide-y card">
              {tellApart(links, 'title', ({ linkId }) => linkId).map((link) => (
                <LinkRow
                  key={link.linkId}
                  link={link}
                  episodeTitle={
                    flow.episodes.find((one) => one.episodeId === link.episodeId)?.title
                  }
                />
              ))}
            </ul>
            <ShowMore pages={pages} />
          </Section>
          <ShotReplies flowId={flowId} />
          {(pages.hasNextPage || links.some(({ episodeId }) => !episodeId)) && (
            <Section
              title="On pictures"
              description="By picture, the latest first. A name is what the client typed."
            >
              <Replies flowId={flowId} />
            </Section>
          )}
        </>
      )}
      {isMaking && <ShareShortlistDialog flow={flow} onClose={() => setMaking(false)} />}
    </Screen>
  );
}
