import { Ellipsis, ShieldCheck, ShieldOff, UserRoundX } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { Initial } from '@/components/ui/initial';
import { Menu, MenuItem } from '@/components/ui/menu';
import { useSession } from '@/lib/client/session';
import type { Member, MemberChange } from './member-change-dialog';
import { RoleMenu } from './role-menu';

interface MemberRowProps {
  member: Member;
  onChange: (change: MemberChange) => void;
}

export function MemberRow({ member, onChange }: MemberRowProps): ReactNode {
  const { viewer } = useSession();
  const { userId, name, email, role, isAdministrator } = member;
  const ShieldIcon = isAdministrator ? ShieldOff : ShieldCheck;
  return (
    <li className="flex flex-wrap items-center gap-3 p-4">
      <Initial name={name} className="size-9 rounded-full bg-ink/8 text-xs" />
      <div className="min-w-40 flex-1">
        <p className="flex items-baseline gap-2 font-medium">
          <bdi className="truncate">{name}</bdi>
          {userId === viewer.userId && (
            <span className="shrink-0 text-xs font-normal text-muted">You</span>
          )}
        </p>
        <p className="text-[13px] text-muted">{email}</p>
      </div>
      <div className="ml-auto flex items-center gap-1">
        {isAdministrator ? (
          <span className="flex items-center gap-1.5 px-2.5 text-[13px] font-medium">
            <ShieldCheck className="size-4 text-muted" />
            Administrator
          </span>
        ) : (
          <RoleMenu
            label={`Role of ${name}`}
            role={role}
            size="small"
            onChange={(next) => onChange({ member, to: next })}
          />
        )}
        {isAdministrator && !viewer.isAdministrator ? (
          <span className="w-8" />
        ) : (
          <Menu align="end" trigger={<IconButton label={`More for ${name}`} icon={Ellipsis} />}>
            {viewer.isAdministrator && (
              <MenuItem
                onSelect={() =>
                  onChange({ member, to: isAdministrator ? 'ordinary' : 'administrator' })
                }
              >
                <ShieldIcon className="text-muted" />
                {isAdministrator ? 'End administrator rights' : 'Make administrator'}
              </MenuItem>
            )}
            {!isAdministrator && (
              <MenuItem onSelect={() => onChange({ member, to: 'removed' })}>
                <UserRoundX className="text-danger" />
                Remove from the workspace
              </MenuItem>
            )}
          </Menu>
        )}
      </div>
    </li>
  );
}
