import { useQueryClient } from '@tanstack/react-query';
import { Check, Plus, Trash2 } from 'lucide-react';
import { useState, type DragEvent, type ReactNode } from 'react';
import { Menu, MenuItem } from '@/components/ui/menu';
import { toastError } from '@/components/ui/notice';
import { Picture } from '@/components/ui/picture';
import { keepPatch } from '@/lib/assets/placement.contract';
import { designPatch, type Sitting } from '@/lib/client/designs';
import { keyOf } from '@/lib/client/query-client';
import { useCanEdit } from '@/lib/client/session';
import { useSaveFlow } from '@/lib/client/use-action';
import type { Flow } from '@/lib/flows/flow.contract';
import { lookFinder } from '@/lib/generation/looks.contract';
import { PickPictures } from './pick-pictures';
import { useUploads } from './use-uploads';

const THUMBNAIL_CLASS = 'size-14 rounded-lg border bg-well';

/** The creator's own sketches or photos of a design. `look` is its first. */
export function SourcePictures({ sitting: { flow, look } }: { sitting: Sitting }): ReactNode {
  const { flowId } = flow;
  const client = useQueryClient();
  const canEdit = useCanEdit();
  const save = useSaveFlow();
  const uploads = useUploads({ seriesId: flowId });
  const [isOver, setOver] = useState(false);
  const uris = look.design.sourceImageUris;

  /** The list is replaced whole, so it starts from the newest series, which an upload may outlast. */
  async function change(update: (uris: string[]) => string[]): Promise<void> {
    const newest = client.getQueryData<Flow>(keyOf('get_flow', { flowId })) ?? flow;
    const { design } = lookFinder(newest)(look) ?? look;
    const patch = designPatch(design, { sourceImageUris: update(design.sourceImageUris) });
    await save.mutateAsync({ flowId, baseVersion: newest.version, ...patch }).catch(toastError);
  }

  async function add(files: File[]): Promise<void> {
    const added = await uploads.mutateAsync(files);
    await change((earlier) => [...new Set([...earlier, ...added])]);
  }

  function onDrag(event: DragEvent): void {
    if (!canEdit || !event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') void add([...event.dataTransfer.files]);
  }

  if (!canEdit && uris.length === 0) return null;
  return (
    <section
      className={isOver ? 'rounded-lg outline-2 outline-offset-4 outline-dashed' : undefined}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <h2 className="mb-1.5 font-medium">Source pictures</h2>
      <div className="flex flex-wrap gap-1.5">
        {uris.map((uri, index) => {
          const label = `Source picture ${index + 1}`;
          const picture = (
            <Picture key={uri} uri={uri} alt={label} width={160} crop className={THUMBNAIL_CLASS} />
          );
          if (!canEdit) return picture;
          return (
            <Menu
              key={uri}
              align="start"
              trigger={<button className="rounded-lg">{picture}</button>}
            >
              <MenuItem
                onSelect={() =>
                  save.mutateAsync({ flowId, ...keepPatch(look, uri) }).catch(toastError)
                }
              >
                <Check /> Keep as the reference
              </MenuItem>
              <MenuItem onSelect={() => change((all) => all.filter((other) => other !== uri))}>
                <Trash2 /> Remove from the sources
              </MenuItem>
            </Menu>
          );
        })}
        {canEdit && (
          <PickPictures
            variant="ghost"
            size="icon"
            icon={Plus}
            aria-label="Add source pictures"
            className="size-14! border border-dashed border-edge"
            busy={uploads.isPending}
            onFiles={add}
          />
        )}
      </div>
      <p className="mt-1.5 text-[13px] text-muted">
        Your own sketches or photos. They are sent with every drawing.
      </p>
    </section>
  );
}
