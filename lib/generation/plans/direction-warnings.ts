import { EARLIER_FRAME_ID } from '@/lib/rules/episodes/earlier-frame';
import { titleCardOf } from '@/lib/rules/episodes/title-card';
import { inWords } from '@/lib/rules/list-in-words';
import type { Frame } from '../frames/frame';
import type { MadePlan } from './make-plan';

const named = (frames: Frame[]): string =>
  `${frames.length === 1 ? 'shot' : 'shots'} ${inWords(frames.map(({ subject }) => subject.name.replace('Shot ', '')))}`;

/** Where the planned frames would not get the continuity that their scenes ask for. */
export function directionWarnings({ frames, items, skipped, model }: MadePlan): string[] {
  const itemOf = new Map(items.map((item) => [item.subject.id, item]));
  const planned = frames.filter(({ subject }) => itemOf.has(subject.id));
  const outdatedIds = new Set(
    [...items, ...skipped].flatMap(({ subject, need }) => (need === 'outdated' ? subject.id : [])),
  );
  const outdatedUris = new Set(
    frames.flatMap(({ subject, keptUri }) => (outdatedIds.has(subject.id) ? keptUri : [])),
  );
  const isUnfit = ({ subject }: Frame): boolean => Boolean(itemOf.get(subject.id)?.leftOut);

  const drawable = frames.filter(({ staging }) => titleCardOf(staging.shot) === undefined);
  const openers = new Map(
    drawable.toReversed().map(({ staging }) => [staging.scene, staging.shot]),
  );

  const unfit = planned.filter(isUnfit);
  const early = planned.filter(
    ({ staging: { scene, shot }, earlierUri }) =>
      scene.continuity !== 'off' &&
      openers.get(scene) !== shot &&
      !earlierUri &&
      !shot.leaveOut.includes(EARLIER_FRAME_ID),
  );
  const misled = planned.filter((frame) => outdatedUris.has(frame.earlierUri) && !isUnfit(frame));
  const crossing = planned.filter(({ notes }) =>
    notes().some(({ code }) => code === 'crosses_line'),
  );
  return [
    crossing.length > 0 &&
      `The camera crosses the line in ${named(crossing)}. Read the note there first.`,
    unfit.length > 0 &&
      `${model.label} has no place for the earlier frame in ${named(unfit)}, so this plan leaves it out there.`,
    early.length > 0 &&
      `No earlier frame is kept yet for ${named(early)}, so none goes along. For continuity, draw and keep the scene’s first frame before the rest.`,
    misled.length > 0 &&
      `The earlier frame that goes with ${named(misled)} is outdated. Redraw and keep that one first.`,
  ].filter((warning) => warning !== false);
}
