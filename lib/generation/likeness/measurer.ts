import { setTimeout as sleep } from 'node:timers/promises';
import type { AssetServices } from '@/lib/assets/file-store';
import type { LocalModel } from '@/lib/local-models/local-model';
import { logError } from '@/lib/platform/log';
import { Loop } from '@/lib/platform/loop';
import type { StudioEvent } from '@/lib/rules/studio-event';
import { Comparer } from './comparer';
import { CLAIM_SECONDS } from './measurements';
import type { PictureLikeness } from './read-likeness';
import { WorkspaceQueue } from './workspace-queue';

/** A delivery is answered, and the screens have read it, before any work on its likeness begins. */
const SETTLE_MS = 100;
/** A run of edits leads to one walk through its series in this time. */
const WALK_AFTER_MS = 2000;
/** The database may be away. What a failed step held is found again when it is listed, or by a walk. */
const REST_AFTER_FAULT_MS = 1000;
/** Each announcement makes open tabs read their lists again. */
const ANNOUNCE_EVERY_MS = { urgent: 1000, backlog: 5000 };
/** The fields and lists of a series or an episode that decide who is compared with what. */
const COMPARED = new Set([
  ...['characters', 'outfits', 'referenceImageUri'],
  ...['scenes', 'shots', 'cast', 'frameUri', '.removed'],
]);

export interface LikenessServices extends AssetServices {
  measurer: Measurer;
}

/** Measures in the background what has no score yet. Workspaces take turns, a picture at a time. */
export class Measurer {
  readonly comparer: Comparer;
  /** In the order of their turns. */
  readonly #queues = new Map<string, WorkspaceQueue>();
  /** By series and delay. */
  readonly #plannedWalks = new Map<string, { timer: NodeJS.Timeout; begin(): void }>();
  /** The workspace of each series whose new scores have not been announced. */
  readonly #unannounced = new Map<string, string>();
  readonly #working = new Loop('Measuring likeness', () => this.#work());
  #announcedAt = -Infinity;
  /** Events may have been missed: before the start, without the model, or in a lost connection. */
  #mustWalkAll = true;
  #subscriptions: (() => void)[] = [];
  #isStopping = false;

  constructor(
    private readonly services: AssetServices,
    private readonly model: LocalModel,
  ) {
    this.comparer = new Comparer(services, model);
  }

  start(): void {
    const { events } = this.services;
    this.#subscriptions = [
      events.subscribeToAll((workspaceId, event) => this.#hear(workspaceId, event)),
      events.onGap(() => {
        this.#mustWalkAll = true;
        this.#working.run();
      }),
    ];
    this.#working.run();
  }

  /**
   * Moves what a reader found unmeasured to the front. Returns how many of these pictures will get
   * a score soon, which is nothing without the model.
   */
  async expect(
    workspaceId: string,
    flowId: string,
    found: PictureLikeness[],
  ): Promise<number | undefined> {
    const due = found.flatMap((one) => one.due ?? []);
    const pending = found.filter(({ isPending }) => isPending).length;
    if (due.length + pending === 0 || !(await this.#hasModel('sizes'))) return undefined;
    if (due.length > 0) {
      this.#queueOf(workspaceId).addListed(flowId, due);
      this.#working.run();
    }
    return pending || undefined;
  }

  /** Begins the planned walks at once, and resolves when nothing is queued. */
  finish(): Promise<void> {
    for (const { begin } of this.#plannedWalks.values()) begin();
    return this.#working.idle();
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    for (const end of this.#subscriptions) end();
    for (const { timer } of this.#plannedWalks.values()) clearTimeout(timer);
    await this.comparer.stop();
    await this.#working.idle();
  }

  #hear(workspaceId: string, event: StudioEvent): void {
    if (event.type === 'local_model') this.#working.run();
    else if (event.type === 'flow' || event.type === 'episode') {
      if (event.changed?.some((name) => COMPARED.has(name)) ?? true)
        this.#walkLater(workspaceId, event.flowId, WALK_AFTER_MS);
    } else if ('assetId' in event && event.assetId && event.flowId) {
      this.#queueOf(workspaceId).addNew(event.flowId, event.assetId);
      this.#working.run();
    }
  }

  #queueOf(workspaceId: string): WorkspaceQueue {
    const queue =
      this.#queues.get(workspaceId) ??
      new WorkspaceQueue(this.services.db, workspaceId, (flowId) =>
        this.#walkLater(workspaceId, flowId, CLAIM_SECONDS * 1000),
      );
    this.#queues.set(workspaceId, queue);
    return queue;
  }

  #walkLater(workspaceId: string, flowId: string, afterMs: number): void {
    const key = `${flowId} ${afterMs}`;
    if (this.#isStopping || this.#plannedWalks.has(key)) return;
    const begin = (): void => {
      clearTimeout(timer);
      this.#plannedWalks.delete(key);
      this.#queueOf(workspaceId).addSeries(flowId);
      this.#working.run();
    };
    const timer = setTimeout(begin, afterMs).unref();
    this.#plannedWalks.set(key, { timer, begin });
  }

  async #hasModel(depth: 'sizes' | 'checksums'): Promise<boolean> {
    if (this.#isStopping) return false;
    if ((await this.model.state(depth)).status === 'ready') return true;
    this.#queues.clear();
    this.#mustWalkAll = true;
    return false;
  }

  async #work(): Promise<void> {
    if (this.#isStopping) return;
    await sleep(SETTLE_MS);
    // The model's file is read only once there is a picture to measure.
    while (await this.#hasModel('sizes')) {
      if (this.#mustWalkAll) await this.#queueEverySeries();
      const [queue] = this.#queues.values();
      if (!queue) break;
      await this.#takeTurn(queue).catch((error: unknown) => {
        const { workspaceId } = queue;
        logError('A step of measuring likeness failed', error, { workspaceId });
        return sleep(REST_AFTER_FAULT_MS);
      });
      if (this.#queues.get(queue.workspaceId) !== queue) continue;
      this.#queues.delete(queue.workspaceId);
      if (!queue.isEmpty) this.#queues.set(queue.workspaceId, queue);
    }
    this.#announce();
  }

  async #queueEverySeries(): Promise<void> {
    const flows = await this.services.db.flow.findMany({
      where: { archivedAt: null, characterCount: { gt: 0 } },
      select: { id: true, workspaceId: true },
      orderBy: { updatedAt: 'desc' },
    });
    this.#mustWalkAll = false;
    for (const { id, workspaceId } of flows) this.#queueOf(workspaceId).addSeries(id);
  }

  async #takeTurn(queue: WorkspaceQueue): Promise<void> {
    const { workspaceId, hasUrgent: isUrgent } = queue;
    const task = await queue.next();
    if (task && (await this.#hasModel('checksums'))) {
      if (await this.comparer.compareIfDue(workspaceId, task.comparison))
        this.#unannounced.set(task.flowId, workspaceId);
    }
    const everyMs = ANNOUNCE_EVERY_MS[isUrgent ? 'urgent' : 'backlog'];
    if ((isUrgent && !queue.hasUrgent) || performance.now() - this.#announcedAt >= everyMs)
      this.#announce();
  }

  #announce(): void {
    for (const [flowId, workspaceId] of this.#unannounced) {
      this.services.events.publish(workspaceId, { type: 'likeness', flowId });
      this.#announcedAt = performance.now();
    }
    this.#unannounced.clear();
  }
}
