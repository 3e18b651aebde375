import { useQuery } from '@tanstack/react-query';
import { Download, X } from 'lucide-react';
import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { ProgressBar } from '@/components/ui/progress-bar';
import { call } from '@/lib/client/call';
import { keyOf } from '@/lib/client/query-client';
import type { ExportSummary } from '@/lib/exports/manage-exports.contract';
import { ProblemDialog } from './problem-dialog';
import { pendingRequests, useExport, whenEnded, type Exporting } from './use-export';

const POLL_MS = 500;

const STATUS_WORDS = {
  waiting: 'Waiting for its turn',
  ready: 'Ready',
  failed: 'It could not be made',
  cancelled: 'An owner cancelled it',
};

const isOpen = ({ status }: ExportSummary): boolean => status === 'waiting' || status === 'running';

/** The person's exports that are under way or not yet downloaded. The studio lists them, so they outlast a reload. */
export function ExportTray(): ReactNode {
  const exporting = useExport();
  const { subscribe, all } = pendingRequests;
  const pending = useSyncExternalStore(subscribe, all, all);
  const { data: exports, dataUpdatedAt } = useQuery({
    queryKey: keyOf('list_exports'),
    queryFn: async ({ signal }) =>
      (await call('list_exports', {}, { signal })).exports.filter(({ isMine }) => isMine),
    refetchInterval: ({ state }) => (state.error || state.data?.some(isOpen) ? POLL_MS : false),
    // A download should not wait until the person looks at this tab again.
    refetchIntervalInBackground: true,
  });

  useEffect(() => {
    for (const { exportId } of exports?.filter((one) => !isOpen(one)) ?? []) {
      const collect = whenEnded.get(exportId);
      whenEnded.delete(exportId);
      void collect?.();
    }
  }, [exports, dataUpdatedAt]);

  return (
    <>
      {pending.length + (exports?.length ?? 0) > 0 && (
        <section
          aria-label="Exports"
          className="fixed right-4 bottom-4 z-30 max-h-[40dvh] w-96 max-w-[calc(100vw-2rem)] overflow-y-auto card text-[13px] shadow-xl print:hidden"
        >
          <ul className="divide-y">
            {exports?.toReversed().map((one) => (
              <ExportRow key={one.exportId} summary={one} exporting={exporting} />
            ))}
            {pending.map(({ id, label }) => (
              <Row key={id} name={label} status={<span role="status">Starting the export</span>} />
            ))}
          </ul>
        </section>
      )}
      <ProblemDialog problem={exporting.problem} onClose={exporting.dismiss} />
    </>
  );
}

interface RowProps {
  name: string;
  status: ReactNode;
  children?: ReactNode;
}

function Row({ name, status, children }: RowProps): ReactNode {
  return (
    <li className="flex items-center gap-2 py-2.5 pr-3 pl-4">
      <div className="mr-1 min-w-0 flex-1">
        <p dir="auto" className="line-clamp-2 font-medium wrap-anywhere" title={name}>
          {name}
        </p>
        <div className="flex items-center gap-2 text-muted">{status}</div>
      </div>
      {children}
    </li>
  );
}

function ExportRow({
  summary,
  exporting,
}: {
  summary: ExportSummary;
  exporting: Exporting;
}): ReactNode {
  const { exportId, fileName, status, progress } = summary;
  const cancel = (): void => void exporting.cancel(exportId);
  const collect = (): void => void exporting.collect(exportId);
  const state =
    status === 'running' ? (
      <>
        <ProgressBar label={fileName} value={progress} max={100} />
        {/* A screen reader has the bar, and would otherwise read out every step. */}
        <span aria-hidden className="w-8 text-right tabular-nums">
          {progress}%
        </span>
      </>
    ) : (
      <span role="status">{STATUS_WORDS[status]}</span>
    );
  return (
    <Row name={fileName} status={state}>
      {status === 'ready' && (
        <Button
          size="small"
          variant="primary"
          icon={Download}
          aria-label={`Download ${fileName}`}
          onClick={collect}
        >
          Download
        </Button>
      )}
      {status === 'failed' && (
        <Button size="small" onClick={collect}>
          See why
        </Button>
      )}
      {isOpen(summary) ? (
        <Button size="small" aria-label={`Cancel ${fileName}`} onClick={cancel}>
          Cancel
        </Button>
      ) : (
        <IconButton label={`Dismiss ${fileName}`} icon={X} onClick={cancel} />
      )}
    </Row>
  );
}
