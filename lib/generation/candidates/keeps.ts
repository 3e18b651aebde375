import type { Call } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { lookFinder } from '@/lib/rules/looks';
import { applyPatch } from '@/lib/rules/patches/apply-patch';
import { FLOW_SHAPE } from '@/lib/rules/patches/document-shape';
import type { StoredEpisode } from '@/lib/rules/patches/stored-episode';
import { isOfDesign, keepPatch, type Place } from '@/lib/rules/placement';
import { episodeWarnings, seriesWarnings } from '@/lib/series/approvals/approval-warnings';
import { editEpisode } from '@/lib/series/episodes/edit-episode';
import type { Flow } from '@/lib/series/flow.contract';
import { validateFlow } from '@/lib/series/validate-flow';
import { writeVersion } from '@/lib/series/write-version';
import { framesById } from '../find-slot';
import { isFrame, type Frame, type Slot } from '../frames/frame';

/** The pictures that one review keeps, stored at its end as one version of each document. */
export class PendingKeeps {
  /** The series, with the pictures that have been kept so far. */
  flow: Flow;
  readonly #frames = new Map<string, Map<string, Frame>>();
  /** By episode, then by shot. */
  readonly #kept = new Map<string, Map<string, string>>();

  constructor(
    readonly tx: Queries,
    readonly lockedFlow: Flow,
  ) {
    this.flow = lockedFlow;
  }

  async framesOf(episodeId: string): Promise<Map<string, Frame>> {
    const known = this.#frames.get(episodeId);
    if (known) return known;
    const frames = await framesById(this.tx, this.flow, [episodeId]);
    for (const [id, frame] of frames)
      frame.keptUri = this.#kept.get(episodeId)?.get(id) ?? frame.keptUri;
    this.#frames.set(episodeId, frames);
    return frames;
  }

  async slotAt(place: Place): Promise<Slot | undefined> {
    if (isOfDesign(place)) return lookFinder(this.flow)(place);
    return (await this.framesOf(place.variant)).get(place.subject.id);
  }

  keep(slot: Slot, uri: string): void {
    if (isFrame(slot)) {
      const kept = this.#kept.get(slot.variant) ?? new Map<string, string>();
      this.#kept.set(slot.variant, kept.set(slot.subject.id, uri));
      slot.keptUri = uri;
      return;
    }
    const versions = { current: this.flow, base: this.flow };
    this.flow = applyPatch(FLOW_SHAPE, versions, keepPatch(slot, uri)).document;
    // The open episodes were staged with the picture that this one replaces.
    this.#frames.clear();
  }

  /** `episodes` are those that got a new version. */
  async store(call: Call): Promise<{ flow: Flow; episodes: StoredEpisode[]; warnings: string[] }> {
    if (this.flow !== this.lockedFlow) validateFlow(this.flow);
    let flow = await writeVersion(this.tx, call, this.lockedFlow, this.flow);
    const episodes: StoredEpisode[] = [];
    const warnings = await seriesWarnings(this.tx, this.lockedFlow, flow);
    for (const [episodeId, kept] of this.#kept) {
      const shots = [...kept].map(([id, frameUri]) => ({ id, frameUri }));
      const written = await editEpisode(this.tx, call, flow, { episodeId, shots });
      if (written.saved !== written.current) episodes.push(written.saved);
      warnings.push(...(await episodeWarnings(this.tx, written.current, written.saved)));
      ({ flow } = written);
    }
    return { flow, episodes, warnings };
  }
}
