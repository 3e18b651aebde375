import { useState, type ReactNode } from 'react';
import { Filter } from '@/components/ui/filter';
import { Link } from '@/components/ui/link';
import { Picture } from '@/components/ui/picture';
import { VirtualGrid } from '@/components/ui/virtual-grid';
import { lookLabel, lookPath } from '@/lib/client/designs';
import { countOf } from '@/lib/client/format';
import { looksOf, type Design, type Look } from '@/lib/rules/looks';
import { nameKey } from '@/lib/rules/names';
import type { Flow } from '@/lib/series/flow.contract';

/** Outfits of one name count as one, so that the whole cast can be seen at the gala. */
function sceneOf({ subject }: Look): string {
  return nameKey(lookLabel(subject));
}

/** The kept pictures edge to edge, to see whether the cast belongs together. */
export function LineUp({ flow, cast }: { flow: Flow; cast: Design[] }): ReactNode {
  const [chosen, setChosen] = useState('');
  const kept = cast.flatMap((design) => looksOf(flow, design)).filter(({ keptUri }) => keptUri);
  const labels = new Map(kept.map((look) => [sceneOf(look), lookLabel(look.subject)]));
  labels.delete('');
  const scene = labels.has(chosen) ? chosen : '';
  const shown = kept.filter((look) => sceneOf(look) === scene);
  const absentCount = cast.length - shown.length;
  const isWide = shown.some(({ subject }) => subject.view);
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <Filter
          name="Look"
          all="Everyday"
          choices={[...labels].map(([value, label]) => ({ value, label }))}
          value={scene}
          onChange={setChosen}
        />
        {absentCount > 0 && (
          <p className="text-[13px] text-muted">
            Not shown: {countOf(absentCount, 'character')} with no such picture kept.
          </p>
        )}
      </div>
      <VirtualGrid
        label="Line-up"
        className={
          isWide ? 'tiles-96 gap-0.5 [--tile:3/2]' : 'tiles-36 gap-0.5 [--tile:1] sm:tiles-56'
        }
        items={shown}
      >
        {(look) => (
          <li key={look.design.id}>
            <Link href={lookPath(flow.flowId, look)} className="block hover:underline">
              <Picture
                uri={look.keptUri}
                alt=""
                width={isWide ? 640 : 320}
                className="aspect-(--tile) w-full bg-well"
              />
              <bdi className="block truncate px-2 pt-2 pb-4 text-center font-medium">
                {look.design.name}
              </bdi>
            </Link>
          </li>
        )}
      </VirtualGrid>
    </>
  );
}
