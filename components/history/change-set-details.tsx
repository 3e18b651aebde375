import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { ErrorNotice } from '@/components/ui/notice';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import type { Versioned } from '@/lib/client/use-offer-undo';
import { useOperation, usePages } from '@/lib/client/use-operation';
import type { HistoryEntry } from '@/lib/flows/versions/list-versions.contract';
import { Differences } from './differences';
import { RestoreButton } from './restore-button';

export function WholeChangeSet({
  newest: { flowId, episodeId },
  entry,
}: {
  newest: Versioned;
  entry: HistoryEntry;
}): ReactNode {
  const { changeSetId } = entry;
  const { data, error } = useOperation('list_versions', {
    flowId,
    episodeId,
    changeSetId,
    grouped: true,
    wholeText: true,
  });
  return (
    <>
      <Differences differences={(data?.versions[0] ?? entry).differences} />
      <ErrorNotice error={error} />
    </>
  );
}

export function ChangeSetVersions({
  newest,
  changeSetId,
}: {
  newest: Versioned;
  changeSetId: string;
}): ReactNode {
  const { flowId, episodeId } = newest;
  const pages = usePages('list_versions', { flowId, episodeId, changeSetId, wholeText: true });
  if (pages.isPending) return <Skeleton className="grid gap-3" block="h-16" count={2} />;
  if (!pages.data) return <ErrorNotice error={pages.error} />;
  return (
    <div>
      <ol className="flex flex-col gap-3">
        {pages.data.pages
          .flatMap((page) => page.versions)
          .map(({ version, createdAt, differences }) => (
            <li key={version} className="border-s-2 ps-3">
              <div className="flex min-h-8 items-center justify-between gap-3">
                <h3 className="text-[13px] text-muted">
                  Version {version} · <Age time={createdAt} />
                </h3>
                <RestoreButton newest={newest} version={version} />
              </div>
              <Differences differences={differences} />
            </li>
          ))}
      </ol>
      <ShowMore pages={pages} />
    </div>
  );
}
