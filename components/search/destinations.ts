import {
  Archive,
  Clapperboard,
  ImageIcon,
  LibraryBig,
  ListChecks,
  MapPin,
  MessageSquare,
  Package,
  ShieldCheck,
  Shirt,
  UserRound,
  UserRoundCog,
  type LucideIcon,
} from 'lucide-react';
import { ADMIN_TABS } from '@/components/admin/admin-screen';
import { SERIES_LINKS, WORKSPACE_LINKS } from '@/components/shell/sidebar';
import type { Viewer } from '@/lib/accounts/sessions';
import { keyLabel, type Offered } from '@/lib/client/commands';
import { paths } from '@/lib/client/paths';
import { nameKey, searchKey } from '@/lib/rules/names';
import { SPACESUIT } from '@/lib/rules/wardrobe';
import type { Found } from '@/lib/search/search.contract';

/** One line of the search. */
export interface Destination {
  key: string;
  label: string;
  /** A line goes to an address, or else runs a command. */
  href?: string;
  run?: () => unknown;
  icon: LucideIcon;
  /** What it is and where. */
  place?: string[];
  excerpt?: string;
  pictureUri?: string;
}

/** Whether each word of the query starts a word of the label. */
function matches(query: string, label: string): boolean {
  const text = ` ${searchKey(label)}`;
  return searchKey(query)
    .split(/\s+/)
    .every((word) => text.includes(` ${word}`));
}

/** The runnable commands that match the query. */
export function commandsMatching(query: string, scopes: Offered[]): Destination[] {
  return scopes.flatMap(({ title, commands }) =>
    commands.flatMap(({ label, icon, keys = [], run }) => {
      if (!icon || !run || !matches(query, label)) return [];
      const place = [title, ...keys.slice(0, 1).map(keyLabel)];
      return { key: `${title} ${label}`, label, icon, place, run };
    }),
  );
}

export function screensMatching(query: string, viewer: Viewer, flowId?: string): Destination[] {
  const inSeries = flowId ? SERIES_LINKS.map((link) => ({ ...link, href: link.path(flowId) })) : [];
  const screens: (Omit<Destination, 'key'> & { href: string })[] = [
    ...inSeries.map((link) => ({ ...link, place: ['This series'] })),
    { label: 'Series', icon: LibraryBig, href: paths.home },
    { label: 'Archived series', icon: Archive, href: paths.archive },
    { label: 'Jobs', icon: ListChecks, href: paths.jobs() },
    ...WORKSPACE_LINKS,
    { label: 'Account', icon: UserRound, href: paths.account },
    ...(viewer.role === 'owner'
      ? [{ label: 'Members', icon: UserRoundCog, href: paths.members }]
      : []),
    ...(viewer.isAdministrator ? ADMIN_TABS : []).map((tab) => ({
      ...tab,
      icon: ShieldCheck,
      place: ['Admin'],
    })),
  ];
  return screens
    .filter(({ label, place }) => matches(query, place?.[0] === 'Admin' ? `admin ${label}` : label))
    .map((screen) => ({ ...screen, key: screen.href }));
}

const KINDS = {
  series: { noun: 'Series', icon: LibraryBig },
  character: { noun: 'Character', icon: UserRound },
  outfit: { noun: 'Outfit', icon: Shirt },
  location: { noun: 'Location', icon: MapPin },
  prop: { noun: 'Prop', icon: Package },
  episode: { noun: 'Episode', icon: Clapperboard },
  shot: { noun: 'Shot', icon: ImageIcon },
  comment: { noun: 'Comment', icon: MessageSquare },
  job: { noun: 'Job', icon: ListChecks },
};

function hrefOf({ kind, id, name, flowId = '', ownerId, variant }: Found): string {
  if (kind === 'job') return paths.job(id);
  if (kind === 'series') return paths.cast(id);
  if (kind === 'episode') return paths.episode(flowId, id);
  if (!ownerId) return paths.entry(flowId, id);
  if (kind === 'shot') return paths.episode(flowId, ownerId, { shot: id });
  if (variant && ownerId.startsWith('shot'))
    return paths.episode(flowId, variant, { shot: ownerId });
  const [outfit, view] = (variant ?? (nameKey(name) === SPACESUIT ? SPACESUIT : id)).split('/');
  return paths.entry(flowId, ownerId, { outfit, view });
}

export function destinationOf(found: Found): Destination {
  const { kind, id, flowId, name, ownerName, seriesName, archived, excerpt, pictureUri } = found;
  const { noun, icon } = KINDS[kind];
  return {
    key: `${kind} ${flowId} ${id}`,
    label: ownerName ? `${ownerName} › ${name}` : name,
    href: hrefOf(found),
    icon,
    place: [noun, kind !== 'series' && seriesName, archived && 'Archived'].flatMap(
      (part) => part || [],
    ),
    excerpt: excerpt === name ? undefined : excerpt,
    pictureUri,
  };
}
