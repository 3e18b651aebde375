import clsx from 'clsx';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';
import { CONTROL_CLASS } from './field';

interface SearchBoxProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchBox({ label, value, onChange }: SearchBoxProps): ReactNode {
  return (
    <div className="relative w-full sm:w-56">
      <Search className="pointer-events-none absolute top-2.5 left-3 size-4 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={MAX_NAME_LENGTH}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className={clsx(CONTROL_CLASS, 'h-9 pl-9')}
      />
    </div>
  );
}
