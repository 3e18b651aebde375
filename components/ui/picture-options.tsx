import clsx from 'clsx';
import { ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';

interface PictureOptionsProps<Value extends string> {
  label: string;
  /** The grid. */
  className: string;
  value: Value | undefined;
  disabled?: boolean;
  /** Pressing the chosen one again gives undefined. */
  onChange: (value: Value | undefined) => void;
  children: ReactNode;
}

/** Options that are chosen by their pictures. The arrow keys move, and only a press chooses. */
export function PictureOptions<Value extends string>(props: PictureOptionsProps<Value>): ReactNode {
  const { label, value, onChange, ...rest } = props;
  return (
    <ToggleGroup.Root
      {...rest}
      type="single"
      aria-label={label}
      value={value ?? ''}
      onValueChange={(next: Value | '') => onChange(next || undefined)}
    />
  );
}

export const OPTION_CLASS =
  'group flex min-w-0 flex-col gap-1 rounded-lg text-xs leading-4 text-muted enabled:hover:text-ink disabled:cursor-default aria-checked:font-semibold aria-checked:text-ink';
export const OPTION_PICTURE_CLASS =
  'block w-full overflow-hidden rounded-lg border ring-accent ring-offset-raised group-enabled:group-hover:border-muted group-aria-checked:ring-2 group-aria-checked:ring-offset-1';

interface PictureOptionProps {
  value: string;
  title?: string;
  /** The picture. Its caption is the value. */
  children: ReactNode;
}

export function PictureOption({ value, title, children }: PictureOptionProps): ReactNode {
  return (
    <ToggleGroup.Item value={value} title={title} className={OPTION_CLASS}>
      <span className={clsx(OPTION_PICTURE_CLASS, 'bg-well')}>{children}</span>
      {value}
    </ToggleGroup.Item>
  );
}
