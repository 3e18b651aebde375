import { ChevronLeft, ChevronRight, LayoutGrid, Pencil, Play } from 'lucide-react';
import {
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
} from 'react';
import { episodeTrail } from '@/components/editing/with-episode';
import { CandidatePanel } from '@/components/generation/candidates/candidate-panel';
import { ShotComments } from '@/components/reviews/shot-comments';
import { Screen } from '@/components/shell/screen';
import { Button, IconButton, LinkButton } from '@/components/ui/button';
import { useCommands } from '@/lib/client/commands';
import { frameRatioOf } from '@/lib/client/draw-target';
import { findShot, type FoundShot } from '@/lib/client/episodes/find-shot';
import { paths } from '@/lib/client/paths';
import { useCanEdit } from '@/lib/client/session';
import { timelineOf } from '@/lib/rules/episodes/timeline';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { changeAddress } from '../board/address';
import { SceneDialog } from '../board/scene-dialog';
import { headingOf } from '../board/scene-words';
import { ShotMenu } from '../board/shot-menu';
import type { BoardActions } from '../board/use-board-actions';
import { ContinuityNotes } from './continuity-notes';
import { Filmstrip } from './filmstrip';
import { KeptFrame } from './kept-frame';
import { ShotDetails } from './shot-details';
import { ShotReferences } from './shot-references';

interface ShotScreenProps {
  flow: Flow;
  episode: Episode;
  found: FoundShot;
  actions: BoardActions;
}

/** Where one shot is written, drawn and chosen. */
export function ShotScreen({ flow, episode, found, actions }: ShotScreenProps): ReactNode {
  const { scene, sceneIndex, shot, number } = found;
  const target = { flow, episode, shot };
  const timeline = useMemo(() => timelineOf(episode), [episode]);
  const index = timeline.findIndex((one) => one.shot.id === shot.id);
  const [isSceneOpen, setSceneOpen] = useState(false);
  const canEdit = useCanEdit();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => void scrollTo(0, 0), []);
  // The focused element has unmounted with the board or the previous shot.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [shot.id]);

  return (
    <Screen
      title={`Shot ${number}`}
      trail={episodeTrail(flow, episode)}
      layout="full"
      tools={
        <ShotTools
          {...{ episode, found, actions }}
          previousId={timeline[index - 1]?.shot.id}
          nextId={timeline[index + 1]?.shot.id}
        />
      }
    >
      <h1 ref={heading} tabIndex={-1} className="sr-only">
        Shot {number}
      </h1>
      <div
        className="flex flex-1 flex-col"
        style={{ '--frame': frameRatioOf(flow) } as CSSProperties}
      >
        <Filmstrip timeline={timeline} index={index} />
        <div
          key={shot.id}
          className="grid flex-1 grid-cols-1 content-start md:grid-cols-[19rem_minmax(0,1fr)] md:grid-rows-[auto_1fr] md:content-stretch"
        >
          <div className="grid grid-cols-1 gap-x-6 gap-y-4 p-4 sm:px-6 md:col-start-2 xl:grid-cols-[minmax(0,4fr)_minmax(0,3fr)]">
            <KeptFrame target={target} number={number} />
            <ShotReferences target={target} scene={scene} />
          </div>
          <section
            aria-label="Shot"
            className="flex flex-col gap-4 p-4 max-md:order-last max-md:border-t sm:px-5 md:col-start-1 md:row-span-2 md:row-start-1 md:border-r"
          >
            <Button
              variant="ghost"
              size="small"
              className="-mx-2.5 -my-1 justify-start!"
              onClick={() => setSceneOpen(true)}
            >
              <span className="min-w-0 truncate">
                Scene {sceneIndex + 1} · <bdi>{headingOf(scene)}</bdi>
              </span>
              {canEdit && <Pencil className="ml-auto size-3.5! shrink-0" />}
            </Button>
            <ContinuityNotes target={target} />
            <ShotComments episode={episode} shot={target.shot} />
            <ShotDetails target={target} scene={scene} />
          </section>
          <div className="flex flex-col gap-4 border-t p-4 sm:px-6 md:col-start-2">
            <CandidatePanel target={target} />
          </div>
        </div>
      </div>
      {isSceneOpen && (
        <SceneDialog {...{ flow, episode, scene }} onClose={() => setSceneOpen(false)} />
      )}
    </Screen>
  );
}

type ShotToolsProps = Omit<ShotScreenProps, 'flow'> & { previousId?: string; nextId?: string };

function ShotTools({ episode, found, actions, previousId, nextId }: ShotToolsProps): ReactNode {
  const canEdit = useCanEdit();
  const open = (id: string | undefined): void =>
    void (id && changeAddress({ shot: id }, 'replace'));
  const close = (): void => changeAddress({ shot: undefined });
  useCommands('Shots', () => [
    { label: 'Previous shot', icon: ChevronLeft, keys: ['p'], run: () => open(previousId) },
    { label: 'Next shot', icon: ChevronRight, keys: ['n'], run: () => open(nextId) },
    { label: 'Back to the board', icon: LayoutGrid, keys: ['escape'], run: close },
  ]);

  // Where the board would move the focus, this screen opens that shot.
  const following: BoardActions = {
    ...actions,
    change(edit, outcome) {
      const shot = findShot(episode, outcome?.focusId)?.shot.id;
      if (outcome?.focusId) changeAddress({ shot }, 'replace');
      actions.change(edit, outcome);
    },
    add(change, outcome) {
      const made = actions.add(change, { ...outcome, opens: false });
      const id = made?.step.about[0];
      if (id?.startsWith('shot')) open(id);
      return made;
    },
  };

  return (
    <div className="flex shrink-0 items-center">
      <div className="flex max-sm:hidden">
        <IconButton
          label="Previous shot"
          data-repeats
          icon={ChevronLeft}
          disabled={!previousId}
          onClick={() => open(previousId)}
        />
        <IconButton
          label="Next shot"
          data-repeats
          icon={ChevronRight}
          disabled={!nextId}
          onClick={() => open(nextId)}
        />
        <LinkButton
          href={paths.animatic(episode.seriesId, episode.episodeId, { shot: found.shot.id })}
          variant="ghost"
          size="icon"
          aria-label="Play from here"
          title="Play from here"
        >
          <Play />
        </LinkButton>
        <IconButton label="Back to the board" icon={LayoutGrid} onClick={close} />
      </div>
      {canEdit && <ShotMenu episode={episode} found={found} actions={following} />}
    </div>
  );
}
