import { ChevronsUpDown, LogOut, Monitor, Moon, Sun, UserRound } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Initial } from '@/components/ui/initial';
import { Link } from '@/components/ui/link';
import { Menu, MenuChoice, MenuChoices, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';
import { signOutAndLeave } from '@/lib/client/sign-in';

const THEMES = [
  { value: 'system', label: 'System theme', Icon: Monitor },
  { value: 'light', label: 'Light', Icon: Sun },
  { value: 'dark', label: 'Dark', Icon: Moon },
];

export function AccountMenu(): ReactNode {
  const { viewer, editor } = useSession();
  const { theme, setTheme } = useTheme();
  const name = viewer.name || viewer.email;

  function signOut(): void {
    editor
      .saveAll()
      .then(signOutAndLeave)
      .catch(() => toast.error('You are still signed in: the studio cannot be reached.'));
  }

  return (
    <Menu
      align="start"
      trigger={
        <button className="flex items-center gap-2.5 rounded-lg p-2 text-left hover:bg-ink/4">
          <span className="sr-only">Account and theme:</span>
          <Initial name={name} className="size-8 rounded-full bg-ink/8 text-xs" />
          <span className="flex min-w-0 flex-1 flex-col items-start *:max-w-full *:truncate">
            <bdi className="text-[13px] font-medium">{name}</bdi>
            <bdi className="text-xs text-muted">{viewer.email}</bdi>
          </span>
          <ChevronsUpDown className="size-4 text-muted" />
        </button>
      }
    >
      <MenuChoices value={theme} onValueChange={setTheme}>
        {THEMES.map(({ value, label, Icon }) => (
          <MenuChoice key={value} value={value}>
            <Icon className="text-muted" />
            {label}
          </MenuChoice>
        ))}
      </MenuChoices>
      <MenuSeparator />
      <MenuItem asChild>
        <Link href={paths.account}>
          <UserRound className="text-muted" />
          Account
        </Link>
      </MenuItem>
      <MenuItem onSelect={signOut}>
        <LogOut className="text-muted" />
        Sign out
      </MenuItem>
    </Menu>
  );
}
