import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoice, MenuChoices } from '@/components/ui/menu';
import { ROLE_WORDS } from '@/lib/client/role-words';
import type { Role } from '@/lib/platform/fields.contract';

interface RoleMenuProps {
  label: string;
  role: Role;
  size?: 'small';
  onChange: (role: Role) => void;
}

export function RoleMenu({ label, role, size, onChange }: RoleMenuProps): ReactNode {
  return (
    <Menu
      align="end"
      trigger={
        <Button size={size} className="w-24 justify-between!">
          <span className="sr-only">{label}:</span>
          {ROLE_WORDS[role].label}
          <ChevronDown className="shrink-0 text-muted" />
        </Button>
      }
    >
      <MenuChoices value={role} onValueChange={(next) => next !== role && onChange(next as Role)}>
        {Object.entries(ROLE_WORDS).map(([value, words]) => (
          <MenuChoice key={value} value={value}>
            <span className="flex max-w-64 flex-col">
              <span className="font-medium">{words.label}</span>
              <span className="text-[13px] text-muted first-letter:uppercase">{words.can}.</span>
            </span>
          </MenuChoice>
        ))}
      </MenuChoices>
    </Menu>
  );
}
