import type { LucideIcon } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { MenuItem, MenuKey, MenuSeparator } from './menu';

/** One thing to do, from a menu or by its key. Without `run` it cannot be done here. */
export interface Command {
  label: string;
  icon: LucideIcon;
  /** As it is shown, and in lower case as it is pressed. */
  key?: string;
  run: (() => unknown) | undefined;
}

interface CommandItemsProps {
  /** Asked only once the menu is open, so that a closed one costs nothing. */
  commands: () => Command[][];
  showsKeys?: boolean;
}

export function CommandItems({ commands, showsKeys }: CommandItemsProps): ReactNode {
  return commands().map((group, index) => (
    <Fragment key={index}>
      {index > 0 && <MenuSeparator />}
      {group.map(({ label, icon: Icon, key, run }) => (
        <MenuItem key={label} disabled={!run} onSelect={run}>
          <Icon /> <bdi className="truncate">{label}</bdi>
          {showsKeys && key && <MenuKey>{key}</MenuKey>}
        </MenuItem>
      ))}
    </Fragment>
  ));
}
