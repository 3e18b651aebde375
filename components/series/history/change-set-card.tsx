import { Bot, Undo2 } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Initial } from '@/components/ui/initial';
import { ErrorNotice } from '@/components/ui/notice';
import { countOf } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import { useSeriesAction } from '@/lib/client/use-action';
import type { HistoryEntry } from '@/lib/series/versions/list-versions.contract';
import { ChangeSetVersions, WholeChangeSet } from './change-set-details';
import type { Versioned } from './current-document';
import { Differences } from './differences';
import { RestoreButton } from './restore-button';
import { UndoOutcome } from './undo-outcome';

const AVATAR_CLASS = 'size-8 rounded-full';

function verbPhraseOf(entry: HistoryEntry, noun: string): string {
  const { version, versionCount, restoredVersion, undidVersion, byAgent, conversationId } = entry;
  if (version === 1) return `created the ${noun}`;
  if (restoredVersion) return `restored version ${restoredVersion}`;
  if (undidVersion) return `undid the change of version ${undidVersion}`;
  if (!byAgent || versionCount === 1) return 'made a change';
  return `made ${versionCount} changes in ${conversationId ? 'one conversation' : 'a row'}`;
}

export function ChangeSetCard({
  newest,
  entry,
}: {
  newest: Versioned;
  entry: HistoryEntry;
}): ReactNode {
  const { flowId, episodeId } = newest;
  const { changeSetId, version, versionCount, differenceCount, undoneInVersion } = entry;
  const titleId = useId();
  const [view, setView] = useState<'short' | 'whole' | 'versions'>('short');
  const undo = useSeriesAction('restore_version');
  const canUndo = useCanEdit() && version > 1 && differenceCount > 0;
  const madeBy = canUndo ? { flowId, episodeId, changeSetId } : undefined;
  const viewButton = (name: typeof view, label: string): ReactNode => (
    <Button
      size="small"
      variant="ghost"
      aria-expanded={view === name}
      onClick={() => setView(view === name ? 'short' : name)}
    >
      {view === name ? 'Show less' : label}
    </Button>
  );

  return (
    <li aria-labelledby={titleId} className="card">
      <div className="flex flex-wrap items-center gap-3 px-4 py-3">
        {entry.byAgent ? (
          <span className={`${AVATAR_CLASS} grid place-items-center bg-accent/12 text-accent-ink`}>
            <Bot aria-label="Agent" role="img" className="size-4" />
          </span>
        ) : (
          <Initial name={entry.author} className={`${AVATAR_CLASS} bg-well`} />
        )}
        <div className="min-w-48 flex-1">
          <h2 id={titleId}>
            <bdi className="font-semibold">{entry.author}</bdi>{' '}
            {verbPhraseOf(entry, episodeId ? 'episode' : 'series')}
          </h2>
          <p title={entry.conversationId} className="text-[13px] text-muted">
            Version {version} · <Age time={entry.createdAt} />
          </p>
        </div>
        <div className="flex items-center gap-2">
          {version === newest.version && <Badge tone="accent">Current</Badge>}
          {undoneInVersion && <Badge>Undone in version {undoneInVersion}</Badge>}
          <RestoreButton newest={newest} version={version} />
          {canUndo && !undoneInVersion && (
            <Button
              size="small"
              icon={Undo2}
              busy={undo.isPending}
              onClick={() => undo.mutate({ flowId, episodeId, changeSetId })}
            >
              Undo
            </Button>
          )}
        </div>
      </div>
      <div className="flex flex-col gap-3 border-t px-4 py-3">
        <ErrorNotice error={undo.error} />
        {undo.data && (undoneInVersion || !undo.data.changed) && <UndoOutcome {...undo.data} />}
        {view === 'short' && <Differences differences={entry.differences} madeBy={madeBy} />}
        {view === 'whole' && <WholeChangeSet newest={newest} entry={entry} madeBy={madeBy} />}
        {view === 'versions' && <ChangeSetVersions newest={newest} changeSetId={changeSetId} />}
        <div className="-mx-2.5 -mb-1 flex flex-wrap empty:hidden">
          {differenceCount > entry.differences.length &&
            viewButton('whole', `Show all ${countOf(differenceCount, 'difference')}`)}
          {versionCount > 1 && viewButton('versions', `Show its ${versionCount} versions`)}
        </div>
      </div>
    </li>
  );
}
