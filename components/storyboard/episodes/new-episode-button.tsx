import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { NameDialog } from '@/components/ui/name-dialog';
import { placementOf, groupBySeason, type SeasonGroup } from '@/lib/client/episodes/seasons';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useCreateEpisode } from '@/lib/client/use-action';
import type { Flow } from '@/lib/series/flow.contract';

interface NewEpisodeButtonProps extends ComponentProps<typeof Button> {
  flow: Flow;
  /** Default: the last season. */
  group?: SeasonGroup;
}

export function NewEpisodeButton({ flow, group, ...button }: NewEpisodeButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const router = useRouter();
  const save = useCreateEpisode();
  const groups = groupBySeason(flow);
  const {
    id = '',
    name,
    episodes = [],
  } = group ?? groups.findLast((one) => one.id) ?? groups[0] ?? {};

  async function add(title: string): Promise<void> {
    const placement = placementOf(groups, undefined, {
      seasonId: id,
      afterId: episodes.at(-1)?.episodeId,
    });
    const { episodeId } = await save.mutateAsync({ seriesId: flow.flowId, title, ...placement });
    router.push(paths.episode(flow.flowId, episodeId));
  }

  return (
    <>
      <Button icon={Plus} {...button} onClick={() => setOpen(true)} />
      {isOpen && (
        <NameDialog
          title={name ? `New episode in ${isolate(name)}` : 'New episode'}
          description="It starts as an empty storyboard."
          label="Title"
          initial={`Episode ${episodes.length + 1}`}
          action="Add episode"
          onSubmit={add}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
