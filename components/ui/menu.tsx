'use client';

import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';

const ITEM_CLASS =
  'flex cursor-pointer gap-2.5 rounded-md px-2.5 py-2 -outline-offset-2 select-none data-disabled:cursor-default data-disabled:opacity-50 data-highlighted:bg-well [&_svg]:mt-0.5 [&_svg]:size-4 [&_svg]:shrink-0';

interface MenuProps {
  trigger: ReactNode;
  align: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={6}
          collisionPadding={12}
          className="z-50 max-h-(--radix-popper-available-height) max-w-[min(24rem,100vw-1.5rem)] min-w-52 animate-appear overflow-y-auto card p-1 shadow-xl outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem(props: DropdownMenu.DropdownMenuItemProps): ReactNode {
  return <DropdownMenu.Item {...props} className={ITEM_CLASS} />;
}

export const MenuChoices = DropdownMenu.RadioGroup;

export function MenuChoice({
  children,
  ...props
}: DropdownMenu.DropdownMenuRadioItemProps): ReactNode {
  return (
    <DropdownMenu.RadioItem {...props} className={ITEM_CLASS}>
      {children}
      <Tick />
    </DropdownMenu.RadioItem>
  );
}

/** The menu stays open, for the next one. */
export function MenuToggle({
  children,
  ...props
}: DropdownMenu.DropdownMenuCheckboxItemProps): ReactNode {
  return (
    <DropdownMenu.CheckboxItem
      {...props}
      className={ITEM_CLASS}
      onSelect={(event) => event.preventDefault()}
    >
      {children}
      <Tick />
    </DropdownMenu.CheckboxItem>
  );
}

function Tick(): ReactNode {
  return (
    <span className="ml-auto w-4 shrink-0 text-accent-ink">
      <DropdownMenu.ItemIndicator>
        <Check />
      </DropdownMenu.ItemIndicator>
    </span>
  );
}

/** The key that does the same as a menu's item. */
export function MenuKey({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd
      aria-hidden
      className="ml-auto ps-4 font-sans text-xs leading-5 text-muted pointer-coarse:hidden"
    >
      {children}
    </kbd>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="my-1 border-t" />;
}
