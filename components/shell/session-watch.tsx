import { useRouter } from 'next/navigation';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { AlertDialog } from 'radix-ui';
import { Button } from '@/components/ui/button';
import { OVERLAY_CLASS } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/notice';
import { useReturnFocus } from '@/components/ui/use-return-focus';
import { onSessionChanged } from '@/lib/client/call';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';
import { useAction } from '@/lib/client/use-action';
import { useOperation } from '@/lib/client/use-operation';

/**
 * Refreshes after a change of role or workspace name, and blocks this tab when another tab changes
 * the session.
 */
export function SessionWatch({ children }: { children: ReactNode }): ReactNode {
  const { viewer } = useSession();
  const router = useRouter();
  const [change, setChange] = useState<{ isSamePerson: boolean }>();
  const { data } = useOperation('list_workspaces', {});
  const { role, name } =
    data?.workspaces.find(({ workspaceId }) => workspaceId === viewer.workspaceId) ?? {};
  const isOutdated =
    data &&
    (role !== viewer.role ||
      name !== viewer.workspaceName ||
      data.isAdministrator !== viewer.isAdministrator);

  useEffect(() => onSessionChanged((isSamePerson) => setChange({ isSamePerson })), []);
  useEffect(() => {
    if (isOutdated) router.refresh();
  }, [isOutdated, role, name, router]);

  // The event stream would now be another workspace's, so it is unmounted. Reopening it refetches everything.
  return change ? (
    <SessionChangedDialog {...change} onBack={() => setChange(undefined)} />
  ) : (
    children
  );
}

interface SessionChangedDialogProps {
  isSamePerson: boolean;
  onBack: () => void;
}

/** It cannot be closed, since nothing behind it works. The screen stays as it is, with its text. */
function SessionChangedDialog({ isSamePerson, onBack }: SessionChangedDialogProps): ReactNode {
  const { viewer, editor } = useSession();
  const { workspaceId, workspaceName, name } = viewer;
  const switchBack = useAction('switch_workspace');
  const content = useRef<HTMLDivElement>(null);
  const returnFocus = useReturnFocus();

  function resume(): void {
    void editor.saveAll();
    onBack();
  }

  return (
    <AlertDialog.Root open>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className={`${OVERLAY_CLASS} flex overflow-y-auto p-4`}>
          <AlertDialog.Content
            ref={content}
            // Not a button: someone may be typing, and their next space would press it.
            onOpenAutoFocus={() => content.current?.focus()}
            onCloseAutoFocus={returnFocus}
            className="m-auto flex w-full max-w-md flex-col gap-4 card p-6 shadow-2xl outline-none"
          >
            <AlertDialog.Title className="text-base font-semibold">
              {isSamePerson
                ? 'You switched workspace in another tab'
                : 'Someone else signed in on this browser'}
            </AlertDialog.Title>
            <AlertDialog.Description className="-mt-2.5 leading-relaxed text-muted">
              {isSamePerson
                ? `This tab still shows ${isolate(workspaceName)}. Switch back to go on here with all that you typed, or reload to open the other workspace.`
                : `This tab still shows the studio as ${isolate(name)}. Unsaved text of a series is kept for when they sign in here again.`}
            </AlertDialog.Description>
            <ErrorNotice error={switchBack.error} />
            <div className="mt-1 flex flex-wrap justify-end gap-2">
              <Button onClick={() => location.assign(paths.home)}>Reload</Button>
              {isSamePerson && (
                <Button
                  variant="primary"
                  busy={switchBack.isPending}
                  onClick={() => switchBack.mutate({ workspaceId }, { onSuccess: resume })}
                >
                  Switch back
                </Button>
              )}
            </div>
          </AlertDialog.Content>
        </AlertDialog.Overlay>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
