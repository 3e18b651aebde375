import { ChevronDown, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SavedField } from '@/components/editing/saved-field';
import { useChange } from '@/components/editing/use-change';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { changeScene } from '@/lib/client/episodes/scene-edits';
import { useCanEdit } from '@/lib/client/session';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import type { Episode, Scene } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { ContinuityChoice } from '../direction/continuity-choice';
import { ScreenSides } from '../direction/screen-sides';
import { DesignPicker } from '../shot/design-picker';
import { WornList } from '../shot/worn-list';

interface SceneDialogProps {
  flow: Flow;
  episode: Episode;
  scene: Scene;
  onClose: () => void;
}

export function SceneDialog({ flow, episode, scene, onClose }: SceneDialogProps): ReactNode {
  const canEdit = useCanEdit();
  const change = useChange(episode);
  const { id, location, outfits } = scene;
  const part = { flowId: flow.flowId, episodeId: episode.episodeId, partId: id };
  const present = new Set(
    [...outfits, ...scene.shots.flatMap(({ cast }) => cast)].map(({ name }) => name),
  );
  const worn = [...present].sort().map((name) => ({
    name,
    outfit: outfits.find((one) => one.name === name)?.outfit || EVERYDAY,
  }));
  const setLocation = (name: string): void => change(changeScene(id, () => ({ location: name })));

  function dress(name: string, outfit: string): void {
    change(
      changeScene(id, (now) => {
        const others = now.outfits.filter((one) => one.name !== name);
        return { outfits: outfit === EVERYDAY ? others : [...others, { name, outfit }] };
      }),
    );
  }

  return (
    <Dialog
      title={`Scene ${episode.scenes.indexOf(scene) + 1}`}
      description={`${canEdit ? 'What you set here' : 'This'} holds for all of its shots.`}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <SavedField
          holder={episode}
          field={{ ...part, name: 'heading' }}
          label="Heading"
          placeholder="INT. LIGHTHOUSE - NIGHT"
        />
        <div>
          <h3 className="mb-1.5 font-medium">Location</h3>
          {canEdit ? (
            <div className="flex items-center gap-1">
              <DesignPicker
                flow={flow}
                kind="location"
                onPick={setLocation}
                trigger={
                  <Button className="min-w-0 flex-1 shrink! justify-between! px-3! font-normal!">
                    <span className="sr-only">Location:</span>
                    <bdi className="truncate">{location || 'None'}</bdi>
                    <ChevronDown className="shrink-0 text-muted" />
                  </Button>
                }
              />
              {location && (
                <IconButton label="Clear the location" icon={X} onClick={() => setLocation('')} />
              )}
            </div>
          ) : (
            <bdi>{location || 'None'}</bdi>
          )}
        </div>
        <SavedField
          holder={episode}
          field={{ ...part, name: 'lighting' }}
          label="Lighting"
          placeholder="Cold moonlight, one warm lamp"
        />
        <div>
          <h3 className="mb-1.5 font-medium">Outfits</h3>
          <WornList flow={flow} worn={worn} onDress={dress} />
          {worn.length === 0 && (
            <p className="text-[13px] text-muted">Whoever is in its shots appears here.</p>
          )}
        </div>
        <ScreenSides flow={flow} episode={episode} scene={scene} />
        <ContinuityChoice target={{ episode }} scene={scene} />
        <DialogActions decline="Done">{null}</DialogActions>
      </div>
    </Dialog>
  );
}
