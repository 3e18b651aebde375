import type { Call, Caller } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import type { Platform } from '@/lib/platform/platform';
import { AppError } from '@/lib/rules/errors';
import type { StoredEpisode } from '@/lib/rules/patches/stored-episode';
import { episodeWarnings } from '@/lib/series/approvals/approval-warnings';
import { startFlow } from '@/lib/series/commit-flow';
import { announceEpisode } from '@/lib/series/episodes/commit-episode';
import { Directory } from '@/lib/series/episodes/directory';
import { requireSeason } from '@/lib/series/episodes/edit-episode';
import { loadEpisode } from '@/lib/series/episodes/load-episode';
import { writeEpisode } from '@/lib/series/episodes/write-episode';
import type { Flow } from '@/lib/series/flow.contract';
import { lockFlow, readFlow } from '@/lib/series/read-flow';
import { saveOnce } from '@/lib/series/save-once';
import { announceVersion, writeVersion } from '@/lib/series/write-version';
import type { ImportInput, ImportResult } from '../import-file.contract';
import { planImport, type Outcome } from '../plan-import';
import { previewTokenOf, requirePreviewed } from '../preview-token';
import type { Reading } from '../reading';
import { reportEntries, stemOf } from '../report-entries';
import { warningAbout } from '../tidy-entries';
import { recordCarriedFrames } from './carry-frames';
import type { Draft, DraftEpisode } from './draft';
import { findEarlier } from './earlier-drafts';
import { readFormerNames } from './former-names';
import { matchSpeakers, warnOfLookalikes, withoutPartsOfNames } from './match-speakers';
import {
  episodeFor,
  planEpisodes,
  type EpisodesWanted,
  type PlannedEpisode,
} from './plan-episodes';
import { reportEpisode } from './report-episode';
import { effectsOf } from './revision';

interface DraftImport {
  /** With a digest in place of the file, so that a repeat may bring it in another way. */
  request: Omit<ImportInput, 'text' | 'contentBase64' | 'uploadId'>;
  reading: Reading;
  draft: Draft;
}

interface Plan {
  flow: Flow;
  outcomes: Outcome[];
  plans: PlannedEpisode[];
  warnings: string[];
}

function withTitles({ request, draft }: DraftImport, { episodes }: Flow): DraftEpisode[] {
  const { title, fileName } = request;
  // What was pasted has no name of its own.
  const ownTitle = draft.title || (/\.\w{1,8}$/.test(fileName) ? stemOf(fileName) : '');
  return draft.episodes.map((episode, index, all) => ({
    ...episode,
    title:
      (all.length === 1 && title) ||
      episode.title ||
      (index === 0 && ownTitle) ||
      `Episode ${episodes.length + index + 1}`,
  }));
}

async function warnOfApprovals(db: Queries, plans: PlannedEpisode[]): Promise<string[]> {
  const warnings: string[] = [];
  for (const { current, edited } of plans)
    for (const warning of await episodeWarnings(db, current, edited))
      warnings.push(`In "${current.title}", ${warning}`);
  return warnings;
}

async function plan(
  db: Queries,
  caller: Caller,
  current: Flow,
  what: DraftImport,
  replayed?: string[],
): Promise<Plan> {
  const { request, reading, draft } = what;
  const { episodeId } = request;
  const all = withTitles(what, current);
  const episodes = episodeId ? [episodeFor(await loadEpisode(db, current, episodeId), all)] : all;
  const episodeIds = episodeId ? [episodeId] : replayed;
  const drafts: EpisodesWanted['episodes'] = [];
  for (const [index, wanted] of episodes.entries())
    drafts.push({ wanted, earlier: await findEarlier(db, current, wanted, episodeIds?.[index]) });

  const former = await readFormerNames(
    db,
    current,
    drafts.flatMap(({ earlier }) => earlier),
  );
  const entries = withoutPartsOfNames(
    current,
    reading.entries,
    all.flatMap(({ scenes }) => scenes),
  );
  const casting = matchSpeakers(current, entries, former, request.castAs);
  const { matches, deleted } = casting;
  const name = request.name ?? (draft.title || stemOf(request.fileName) || 'Imported script');
  const { edited: flow, outcomes } = planImport(current, name, matches, new Map());
  const { plans, warnings } = await planEpisodes(db, caller, flow, {
    episodes: drafts,
    isNamed: episodeIds !== undefined,
    isList: reading.kind === 'shot_list',
    casting,
    renames: former.ever,
    resolve: request.resolve,
  });
  const titlesOf = (some: { title: string }[]): string[] => some.map(({ title }) => title);
  const locked = plans.flatMap(({ change, current: episode }) =>
    change === 'locked' ? episode : [],
  );
  return {
    flow,
    outcomes,
    plans,
    warnings: [
      ...warnOfLookalikes(current, matches),
      ...warningAbout(
        deleted.map((one) => one.name),
        'Not added again, because they were deleted from the series since the last draft',
      ),
      ...warnings,
      ...(await warnOfApprovals(db, plans)),
      ...warningAbout(
        titlesOf(all.filter((one) => !episodes.includes(one))),
        'Other episodes in the file, left out',
      ),
      ...warningAbout(titlesOf(locked), 'Episodes left as they are, because they are locked'),
      ...(all.length === 0
        ? ['The file holds no action and no dialogue, so it makes no episode.']
        : []),
    ],
  };
}

function tokenOf({ flow, outcomes, plans }: Plan): string {
  const directory = new Directory(flow);
  return previewTokenOf(
    outcomes,
    plans.map((one) => effectsOf(directory, one)),
  );
}

/** The cast and every episode, or nothing. */
async function save(
  platform: Platform,
  call: Call,
  what: DraftImport,
): Promise<Plan & { episodeIds: string[] }> {
  const { caller } = call;
  const { flowId } = what.request;
  const written: StoredEpisode[] = [];
  let versionBefore = Infinity;
  const saved = await saveOnce(platform.db, caller, what.request, {
    async write(tx) {
      const current = flowId ? await lockFlow(tx, caller, flowId) : startFlow(caller);
      const planned = await plan(tx, caller, current, what);
      if (what.request.episodeId && planned.plans[0]?.change === 'locked')
        throw new AppError('forbidden', 'The episode is approved and locked. Nothing was saved.', {
          next: 'Unlock it in the studio, and import again.',
        });
      requirePreviewed(what.request, () => tokenOf(planned));
      let flow = await writeVersion(tx, call, current, planned.flow);
      for (const { current: before, edited, season: name, carried } of planned.plans) {
        const { season = edited.season, flow: seasoned } = await requireSeason(
          tx,
          call,
          flow,
          before,
          name || undefined,
        );
        const result = await writeEpisode(tx, call, seasoned, before, { ...edited, season });
        if (result.saved !== before) written.push(result.saved);
        flow = result.flow;
        await recordCarriedFrames(tx, caller.workspaceId, flow, result.saved, carried);
      }
      versionBefore = current.version;
      const episodeIds = planned.plans.map(({ edited }) => edited.episodeId);
      return { ...planned, flow, episodeIds };
    },
    record: ({ flow, episodeIds }) => ({ ...flow, episodeIds }),
    // It plans against what the first call left, and so finds nothing to change.
    async replay(tx, { flowId: id, version, episodeIds }) {
      const planned = await plan(tx, caller, await readFlow(tx, caller, id), what, episodeIds);
      return { ...planned, flow: { ...planned.flow, version }, episodeIds };
    },
  });
  if (saved.flow.version > versionBefore) announceVersion(platform, caller, saved.flow);
  for (const episode of written) announceEpisode(platform, caller, episode);
  return saved;
}

function report(
  { request, reading, draft }: DraftImport,
  { flow, outcomes, plans, warnings }: Plan,
): ImportResult {
  const directory = new Directory(flow);
  const entries = reportEntries(reading, outcomes);
  const scenes = draft.episodes.flatMap((episode) => episode.scenes);
  return {
    ...entries,
    name: flow.name,
    sceneCount: scenes.filter(({ heading }) => heading || reading.kind === 'shot_list').length,
    episodes: plans.map((one) => reportEpisode(directory, one, request.showShots)),
    guessedHeadings: draft.guessedHeadings.length || undefined,
    warnings: [...entries.warnings, ...warnings],
  };
}

/** Imports a screenplay or a shot list. `current` is the series that the request names. */
export async function importDraft(
  platform: Platform,
  call: Call,
  what: DraftImport,
  current: Flow | undefined,
): Promise<ImportResult> {
  const { dryRun, flowId } = what.request;
  if (dryRun) {
    const planned = await plan(platform.db, call.caller, current ?? startFlow(call.caller), what);
    return { ...report(what, planned), flowId, previewToken: tokenOf(planned) };
  }
  const { episodeIds, ...saved } = await save(platform, call, what);
  const result = report(what, saved);
  const episodes = result.episodes?.map((one, index) => ({ ...one, episodeId: episodeIds[index] }));
  return {
    ...result,
    episodes,
    episodeIds,
    flowId: saved.flow.flowId,
    version: saved.flow.version,
  };
}
