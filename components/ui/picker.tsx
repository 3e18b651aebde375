import { Command } from 'cmdk';
import { Plus } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';
import { nameKey, searchKey } from '@/lib/rules/names';
import { Picture } from './picture';

/** Someone who does not find their choice among this many types another letter. */
const MAX_SHOWN = 100;
const ITEM_CLASS =
  'flex min-h-9 cursor-pointer items-center gap-2.5 rounded-md px-2 py-1 data-[selected=true]:bg-well';

export interface Choice {
  value: string;
  label: string;
  pictureUri?: string;
}

interface PickerProps {
  trigger: ReactNode;
  /** Names the list and its search box. */
  label: string;
  choices: Choice[];
  onPick: (value: string) => void;
  /** Offers to add a name that is none of the choices. */
  onCreate?: (name: string) => void;
  /** `onPick` puts the focus somewhere, so it does not go back to the trigger. */
  movesFocus?: boolean;
}

/** A menu for a list that can be long enough to need a search. */
export function Picker({ trigger, movesFocus, ...props }: PickerProps): ReactNode {
  const [state, setState] = useState<'closed' | 'open' | 'picked'>('closed');
  return (
    <Popover.Root
      open={state === 'open'}
      onOpenChange={(isOpen) => setState(isOpen ? 'open' : 'closed')}
    >
      <Popover.Trigger asChild>{trigger}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={props.label}
          align="start"
          sideOffset={6}
          collisionPadding={12}
          className="z-50 w-80 max-w-[calc(100vw-1.5rem)] animate-appear card shadow-xl outline-none"
          onCloseAutoFocus={(event) => movesFocus && state === 'picked' && event.preventDefault()}
        >
          <Choices {...props} onDone={() => setState('picked')} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function Choices(props: Omit<PickerProps, 'trigger'> & { onDone: () => void }): ReactNode {
  const { label, choices, onPick, onCreate, onDone } = props;
  const [text, setText] = useState('');
  const name = text.trim();
  const found = choices.filter((one) => searchKey(one.label).includes(searchKey(name)));
  const isNew = onCreate && name && found.every((one) => nameKey(one.label) !== nameKey(name));
  const isEmpty = found.length === 0 && !isNew;
  const choose = (act: () => void) => (): void => {
    onDone();
    act();
  };
  return (
    <Command label={label} shouldFilter={false} vimBindings={false} loop>
      <Command.Input
        dir="auto"
        value={text}
        maxLength={MAX_NAME_LENGTH}
        onValueChange={setText}
        placeholder={label}
        className="h-10 w-full border-b px-3 text-base outline-none placeholder:text-muted sm:text-sm"
      />
      <Command.List hidden={isEmpty} className="max-h-64 scroll-py-1 overflow-y-auto p-1">
        {found.slice(0, MAX_SHOWN).map(({ value, label, pictureUri }) => (
          <Command.Item
            key={value}
            value={value}
            className={ITEM_CLASS}
            onSelect={choose(() => onPick(value))}
          >
            {pictureUri && (
              <Picture
                uri={pictureUri}
                alt=""
                width={160}
                crop
                className="size-7 shrink-0 rounded-md"
              />
            )}
            <bdi className="truncate">{label}</bdi>
          </Command.Item>
        ))}
        {isNew && (
          <Command.Item value="+" className={ITEM_CLASS} onSelect={choose(() => onCreate(name))}>
            <Plus className="size-4 shrink-0" />
            <span className="truncate">
              Add “<bdi>{name}</bdi>” to the series
            </span>
          </Command.Item>
        )}
      </Command.List>
      {isEmpty && (
        <p className="p-3 text-[13px] text-muted">
          {onCreate ? 'Type a name to add it to the series.' : 'Nothing matches.'}
        </p>
      )}
    </Command>
  );
}
