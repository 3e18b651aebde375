import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/notice';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { useCanEdit } from '@/lib/client/session';
import { useSeriesAction } from '@/lib/client/use-action';
import { useOperation, usePages } from '@/lib/client/use-operation';
import type { HistoryEntry } from '@/lib/series/versions/list-versions.contract';
import type { Versioned } from './current-document';
import { Differences } from './differences';
import { RestoreButton } from './restore-button';
import type { UndoneChange } from './undo-entry-button';
import { UndoOutcome } from './undo-outcome';

export function WholeChangeSet({
  newest: { flowId, episodeId },
  entry,
  madeBy,
}: {
  newest: Versioned;
  entry: HistoryEntry;
  madeBy?: UndoneChange;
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
      <Differences differences={(data?.versions[0] ?? entry).differences} madeBy={madeBy} />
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
          .map((entry) => (
            <VersionItem key={entry.version} newest={newest} entry={entry} />
          ))}
      </ol>
      <ShowMore pages={pages} />
    </div>
  );
}

function VersionItem({ newest, entry }: { newest: Versioned; entry: HistoryEntry }): ReactNode {
  const { flowId, episodeId } = newest;
  const { version, createdAt, differences } = entry;
  const undo = useSeriesAction('restore_version');
  return (
    <li className="flex flex-col gap-1 border-s-2 ps-3">
      <div className="flex min-h-8 flex-wrap items-center gap-x-1">
        <h3 className="mr-auto text-[13px] text-muted">
          Version {version} · <Age time={createdAt} />
        </h3>
        <RestoreButton newest={newest} version={version} />
        {useCanEdit() && (
          <Button
            size="small"
            variant="ghost"
            aria-label={`Undo only version ${version}`}
            busy={undo.isPending}
            disabled={undo.isSuccess}
            onClick={() => undo.mutate({ flowId, episodeId, undoVersion: version })}
          >
            Undo only this
          </Button>
        )}
      </div>
      <ErrorNotice error={undo.error} />
      {undo.data && <UndoOutcome {...undo.data} />}
      <Differences differences={differences} madeBy={{ flowId, episodeId, undoVersion: version }} />
    </li>
  );
}
