import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { tellApart } from '@/lib/rules/names';
import { Button } from './button';
import { Menu, MenuChoice, MenuChoices } from './menu';
import { TruncatedName } from './truncated-name';

interface FilterProps {
  name: string;
  /** The label when nothing is chosen. Without it, a choice is required. */
  all?: string;
  /** The label of a value that is none of the choices. */
  other?: string;
  choices: readonly { value: string; label: string }[];
  size?: 'small' | 'normal';
  value: string | undefined;
  onChange: (value: string) => void;
  children?: ReactNode;
}

export function Filter({
  name,
  all,
  other = `One ${name.toLowerCase()}`,
  choices,
  size = 'small',
  value = '',
  onChange,
  children,
}: FilterProps): ReactNode {
  const distinct = tellApart(choices, 'label', (choice) => choice.value);
  const options = all ? [{ value: '', label: all }, ...distinct] : distinct;
  const chosen = options.find((option) => option.value === value);
  return (
    <Menu
      align="end"
      trigger={
        <Button size={size} className="max-w-56">
          <span className="sr-only">{name}:</span>
          <TruncatedName>{chosen?.label ?? other}</TruncatedName>
          <ChevronDown className="shrink-0 text-muted" />
        </Button>
      }
    >
      <MenuChoices value={value} onValueChange={(next) => next !== value && onChange(next)}>
        {options.map((option) => (
          <MenuChoice key={option.value} value={option.value}>
            <TruncatedName>{option.label}</TruncatedName>
          </MenuChoice>
        ))}
      </MenuChoices>
      {children}
    </Menu>
  );
}
