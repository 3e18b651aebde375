import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { toast } from 'sonner';
import { toastError } from '@/components/ui/notice';
import {
  call,
  ConnectionError,
  newRequestId,
  type InputOf,
  type OutputOf,
} from '@/lib/client/call';
import { isolate } from '@/lib/client/format';
import { keyOf, refresh } from '@/lib/client/query-client';
import { Store } from '@/lib/client/store';

export type ExportProblem = { error: Error } | { warnings: string[] };

/** An export that the studio has not listed yet. */
interface PendingRequest {
  id: string;
  label: string;
}

class PendingRequests extends Store<PendingRequest> {
  async during(label: string, work: () => Promise<void>): Promise<void> {
    const id = newRequestId();
    this.put(id, { id, label });
    await work().finally(() => this.put(id, undefined));
  }
}

export const pendingRequests = new PendingRequests();

/** By export id: what to do when one that this page started has ended. Any other waits for a click. */
export const whenEnded = new Map<string, () => Promise<void>>();

export interface Exporting {
  /** `known` are the warnings that the person has read already. */
  start(label: string, input: InputOf<'export_file'>, known?: string[]): Promise<void>;
  /** Downloads an export that has ended, or says why there is no file. */
  collect(exportId: string): Promise<void>;
  /** Stops an export, or takes one that has ended off the tray. */
  cancel(exportId: string): Promise<void>;
  problem: ExportProblem | null;
  dismiss(): void;
}

function download(downloadUrl: string, fileName: string): void {
  // Only the path: this tab may know the studio by another name than its public address.
  const { pathname, search } = new URL(downloadUrl);
  Object.assign(document.createElement('a'), {
    href: pathname + search,
    download: fileName,
  }).click();
}

/** Starts and collects exports. Their progress shows in the `ExportTray`, on every screen. */
export function useExport(beforeExport?: () => Promise<unknown>): Exporting {
  const client = useQueryClient();
  const [problem, setProblem] = useState<ExportProblem | null>(null);
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);

  const refreshTray = (): Promise<void> => refresh(client, keyOf('list_exports'));

  /** A dialog would interrupt someone who has moved on to another screen. */
  function tell(found: ExportProblem): void {
    if (isShown.current) setProblem(found);
    else if ('error' in found) toastError(found.error);
    else toast.warning(found.warnings.join(' '), { duration: 30_000 });
  }

  function deliver(made: OutputOf<'export_file'>, known: string[]): void {
    if (!made.downloadUrl)
      return void whenEnded.set(made.exportId, () => collect(made.exportId, known));
    download(made.downloadUrl, made.fileName);
    toast.success(`Exported ${isolate(made.fileName)}`);
    const warnings = made.warnings.filter((warning) => !known.includes(warning));
    if (warnings.length > 0) tell({ warnings });
  }

  async function collect(exportId: string, known: string[] = []): Promise<void> {
    try {
      deliver(await call('export_file', { exportId, waitSeconds: 0 }), known);
    } catch (error) {
      tell({ error: error as Error });
      // After a lost connection it stays in the tray, to be tried again.
      if (!(error instanceof ConnectionError))
        await call('cancel_export', { exportId }).catch(() => {});
    }
    await refreshTray();
  }

  function start(
    label: string,
    input: InputOf<'export_file'>,
    known: string[] = [],
  ): Promise<void> {
    return pendingRequests.during(label, async () => {
      try {
        await beforeExport?.();
        deliver(await call('export_file', { ...input, waitSeconds: 0 }), known);
      } catch (error) {
        tell({ error: error as Error });
      }
      await refreshTray();
    });
  }

  async function cancel(exportId: string): Promise<void> {
    whenEnded.delete(exportId);
    await call('cancel_export', { exportId }).catch(toastError);
    await refreshTray();
  }

  return { start, collect, cancel, problem, dismiss: () => setProblem(null) };
}
