import { Fragment, type ReactNode } from 'react';
import { keyLabel, type Command } from '@/lib/client/commands';
import { MenuItem, MenuKey, MenuSeparator } from './menu';

interface CommandItemsProps {
  /** Asked only once the menu is open, so that a closed one costs nothing. */
  commands: () => Command[][];
  showsKeys?: boolean;
}

export function CommandItems({ commands, showsKeys }: CommandItemsProps): ReactNode {
  return commands().map((group, index) => (
    <Fragment key={index}>
      {index > 0 && <MenuSeparator />}
      {group.map(({ label, icon: Icon, keys = [], run }) => (
        <MenuItem key={label} disabled={!run} onSelect={() => run?.()}>
          {Icon && <Icon />} <bdi className="truncate">{label}</bdi>
          {showsKeys && keys[0] && <MenuKey>{keyLabel(keys[0])}</MenuKey>}
        </MenuItem>
      ))}
    </Fragment>
  ));
}
