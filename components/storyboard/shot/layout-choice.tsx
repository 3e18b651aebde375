import { Images, Upload, X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useChange } from '@/components/editing/use-change';
import { PickPictures, useUploads } from '@/components/pictures/pick-pictures';
import { Button, IconButton } from '@/components/ui/button';
import { Picker } from '@/components/ui/picker';
import { Picture } from '@/components/ui/picture';
import type { ShotTarget } from '@/lib/client/draw-target';
import { findShot } from '@/lib/client/episodes/find-shot';
import { changeShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import { timelineOf } from '@/lib/rules/episodes/timeline';

/** A sketch or another shot's frame, whose composition the model is asked to follow. */
export function LayoutChoice({
  target: { flow, episode, shot },
}: {
  target: ShotTarget;
}): ReactNode {
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const uploads = useUploads({ seriesId: flow.flowId });
  const frames = useMemo(() => {
    const timeline = timelineOf(episode);
    const index = timeline.findIndex((one) => one.shot.id === shot.id);
    // The nearest earlier frame is the likeliest.
    return [...timeline.slice(0, index).reverse(), ...timeline.slice(index + 1)]
      .filter((one) => one.shot.frameUri)
      .map(({ number, shot: { id, action, frameUri } }) => ({
        value: id,
        label: `${number} ${action}`,
        pictureUri: frameUri,
      }));
  }, [episode, shot.id]);
  const setLayout = (layoutUri: string): void => change(changeShot(shot.id, () => ({ layoutUri })));

  async function upload(files: File[]): Promise<void> {
    const [uri] = await uploads.mutateAsync(files.slice(0, 1));
    if (uri) setLayout(uri);
  }

  if (!canEdit && !shot.layoutUri) return null;
  return (
    <section>
      <h2 className="font-medium">Layout</h2>
      <p className="mb-2 text-[13px] text-muted">A picture whose composition the model follows.</p>
      <div className="flex flex-wrap items-center gap-2">
        {shot.layoutUri && (
          <div className="flex items-center gap-1">
            <Picture
              uri={shot.layoutUri}
              alt="The layout"
              width={160}
              className="h-16 w-24 rounded-lg border bg-well"
            />
            {canEdit && (
              <IconButton label="Remove the layout" icon={X} onClick={() => setLayout('')} />
            )}
          </div>
        )}
        {canEdit && (
          <PickPictures size="small" icon={Upload} busy={uploads.isPending} onFiles={upload}>
            Upload a sketch
          </PickPictures>
        )}
        {canEdit && frames.length > 0 && (
          <Picker
            label="Find a frame"
            choices={frames}
            onPick={(id) => setLayout(findShot(episode, id)?.shot.frameUri ?? '')}
            trigger={
              <Button size="small" icon={Images}>
                An earlier frame
              </Button>
            }
          />
        )}
      </div>
    </section>
  );
}
