import { ListChecks } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { FixBar } from './fix-bar';
import { pictureToFix } from './use-fixes';

/** The pictures that are ticked for a fix. */
export interface Selection {
  /** Undefined while the tiles have no tick boxes. */
  uris: ReadonlySet<string> | undefined;
  set: (candidates: Candidate[] | undefined) => void;
  toggle: (uri: string) => void;
}

export function useSelection(): Selection {
  const [uris, setUris] = useState<ReadonlySet<string>>();
  return {
    uris,
    set: (candidates) => setUris(candidates && new Set(candidates.map(({ image }) => image.uri))),
    toggle(uri) {
      const next = new Set(uris);
      if (!next.delete(uri)) next.add(uri);
      setUris(next);
    },
  };
}

/** Starts with the drifted pictures ticked. That buys nothing: the bar's button does. */
export function SelectButton(props: { selection: Selection; drifted: Candidate[] }): ReactNode {
  const { uris, set } = props.selection;
  return (
    <Button
      variant={uris ? 'chosen' : 'ghost'}
      size="small"
      icon={ListChecks}
      aria-pressed={Boolean(uris)}
      onClick={() => set(uris ? undefined : props.drifted)}
    >
      Select to fix
    </Button>
  );
}

interface SelectionBarProps {
  flow: Flow;
  selection: Selection;
  /** All that are listed. A ticked picture that has left the list is not bought. */
  candidates: Candidate[];
}

export function SelectionBar({ flow, selection, candidates }: SelectionBarProps): ReactNode {
  const { uris, set } = selection;
  if (!uris) return null;
  const pictures = candidates.filter(({ image }) => uris.has(image.uri)).map(pictureToFix);
  return (
    <FixBar flow={flow} pictures={pictures} onBought={() => set(undefined)}>
      <Button variant="ghost" onClick={() => set(pictures.length > 0 ? [] : candidates)}>
        {pictures.length > 0 ? 'Select none' : 'Select all'}
      </Button>
      <Button variant="ghost" onClick={() => set(undefined)}>
        Cancel
      </Button>
    </FixBar>
  );
}
