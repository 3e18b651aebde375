import { ChevronsUpDown, Pencil, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Initial } from '@/components/ui/initial';
import { Menu, MenuChoice, MenuChoices, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { NameDialog } from '@/components/ui/name-dialog';
import { toastError } from '@/components/ui/notice';
import { TruncatedName } from '@/components/ui/truncated-name';
import { distinctWorkspaces, useWorkspaceName } from '@/lib/client/namesakes';
import { ROLE_WORDS } from '@/lib/client/role-words';
import { useSession } from '@/lib/client/session';
import { useAction } from '@/lib/client/use-action';
import { useOpenWorkspace } from '@/lib/client/use-open-workspace';
import { useOperation } from '@/lib/client/use-operation';
import { NewWorkspaceDialog } from './new-workspace-dialog';

export function WorkspaceSwitcher(): ReactNode {
  const { viewer } = useSession();
  const { workspaceId, workspaceName: name, role } = viewer;
  const query = useOperation('list_workspaces', {});
  const open = useOpenWorkspace();
  const rename = useAction('rename_workspace', 'list_workspaces', 'get_overview');
  const [dialog, setDialog] = useState<'rename' | 'create'>();
  const close = (): void => setDialog(undefined);
  const workspaces = query.data
    ? distinctWorkspaces(query.data.workspaces)
    : [{ workspaceId, name, role }];
  const shownName = useWorkspaceName(workspaceId, name);
  return (
    <>
      <Menu
        align="start"
        trigger={
          <button className="flex shrink-0 items-center gap-2.5 rounded-lg border bg-raised p-2 text-left hover:border-edge">
            <span className="sr-only">Workspace:</span>
            <Initial name={name} className="size-8 rounded-md bg-well text-xs" />
            <span className="flex min-w-0 flex-1 flex-col items-start *:max-w-full *:truncate">
              <span className="text-[13px] font-medium">
                <TruncatedName>{shownName}</TruncatedName>
              </span>
              <span className="text-xs text-muted">
                {ROLE_WORDS[role].label}
                {role === 'viewer' && ' · read-only'}
              </span>
            </span>
            <ChevronsUpDown className="size-4 shrink-0 text-muted" />
          </button>
        }
      >
        <MenuChoices
          value={workspaceId}
          onValueChange={(id) => id !== workspaceId && open.mutateAsync(id).catch(toastError)}
        >
          {workspaces.map((workspace) => (
            <MenuChoice key={workspace.workspaceId} value={workspace.workspaceId}>
              <span className="flex min-w-0 flex-col items-start *:max-w-full *:truncate">
                <TruncatedName>{workspace.name}</TruncatedName>
                <span className="text-xs text-muted">{ROLE_WORDS[workspace.role].label}</span>
              </span>
            </MenuChoice>
          ))}
        </MenuChoices>
        {role === 'owner' && (
          <>
            <MenuSeparator />
            <MenuItem onSelect={() => setDialog('rename')}>
              <Pencil className="text-muted" />
              Rename this workspace
            </MenuItem>
          </>
        )}
        {viewer.isAdministrator && (
          <MenuItem onSelect={() => setDialog('create')}>
            <Plus className="text-muted" />
            New workspace
          </MenuItem>
        )}
      </Menu>
      {dialog === 'rename' && (
        <NameDialog
          title="Rename this workspace"
          description="Its members see the name, and so does whoever is invited."
          label="Name"
          initial={name}
          action="Rename"
          onSubmit={(name) => rename.mutateAsync({ name })}
          onClose={close}
        />
      )}
      {dialog === 'create' && <NewWorkspaceDialog opens onClose={close} />}
    </>
  );
}
