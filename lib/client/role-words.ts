import type { Role } from '@/lib/platform/fields.contract';

/** `can` completes "an editor, who …". */
export const ROLE_WORDS: Record<Role, { label: string; noun: string; can: string }> = {
  owner: {
    label: 'Owner',
    noun: 'an owner',
    can: 'edits, buys pictures, and manages members, budgets and approvals',
  },
  editor: {
    label: 'Editor',
    noun: 'an editor',
    can: 'edits series and buys pictures with the workspace’s credits',
  },
  viewer: { label: 'Viewer', noun: 'a viewer', can: 'sees everything, but cannot edit or buy' },
};
