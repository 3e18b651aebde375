import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { withSuffix } from '@/lib/rules/names';
import { FLOW_SHAPE, locateEntries } from '@/lib/rules/patches/document-shape';
import { startEpisode } from '@/lib/rules/patches/stored-episode';
import { STYLE_ID } from '@/lib/rules/placement';
import { readReviews, writeReviews } from '../approvals/carry-replies';
import { commitFlow, startFlow } from '../commit-flow';
import { loadEpisode } from '../episodes/load-episode';
import { writeEpisode } from '../episodes/write-episode';
import { flowContentSchema } from '../flow.contract';
import { readFlow } from '../read-flow';
import { writeVersion } from '../write-version';
import { copyCandidates } from './copy-candidates';
import { duplicateFlowContract } from './duplicate-flow.contract';

export const duplicateFlow = defineOperation(
  duplicateFlowContract,
  (platform: Platform, call, input) => {
    const { caller } = call;
    const request = { ...input, operation: duplicateFlowContract.name };
    return commitFlow(platform, call, request, async (tx) => {
      const source = await readFlow(tx, caller, input.flowId);
      const current = startFlow(caller);
      const name = input.name ?? withSuffix(source.name, ' (copy)');
      const copy = { ...current, ...flowContentSchema.parse(source), name };
      // Only a person can lock a design.
      if (caller.keyId) {
        copy.styleLocked = false;
        for (const entry of [...copy.characters, ...copy.locations, ...copy.props])
          entry.locked = false;
      }
      let saved = await writeVersion(tx, call, current, copy);
      const { flowId } = saved;
      const ids = [STYLE_ID, ...locateEntries(FLOW_SHAPE, copy).keys()];
      for (const { episodeId } of source.episodes) {
        const episode = await loadEpisode(tx, source, episodeId);
        const edited = { ...episode, flowId, locked: episode.locked && !caller.keyId };
        saved = (await writeEpisode(tx, call, saved, startEpisode(flowId, episodeId), edited)).flow;
        await writeReviews(tx, caller, edited, await readReviews(tx, source.flowId, episodeId));
        ids.push(episodeId, ...episode.shots.map(({ id }) => id));
      }
      await copyCandidates(tx, source.flowId, saved.flowId, new Map(ids.map((id) => [id, id])));
      return { current, saved };
    });
  },
);
