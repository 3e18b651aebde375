import type { Patch } from '@/lib/rules/patches/apply-patch';
import { Store } from '../store';
import { documentKey, type DocumentId, type Effect, type Request } from './edit';

/** More than anyone steps back through, and few enough for the tab's storage. */
const STEPS_KEPT = 100;

/** What one press of Undo or Redo takes back. */
export interface Step {
  id: string;
  /** As in "Deleted shot 1.2". */
  label: string;
  /** Ids and uris of what the step changed, the most specific first. */
  about: string[];
  document: DocumentId;
  /** The request ids of the calls that made the step. Typing makes several. */
  requestIds: string[];
  effect?: Effect;
  /**
   * For a step that makes no version, such as a star: the call that made it, and the one that
   * undoes it.
   */
  calls?: { forward: Request; back: Request };
}

export type Direction = 'undo' | 'redo';

export type Stacks = { key: string } & Record<Direction, Step[]>;

/** The steps that this tab has made, for each series and for each episode. */
export class UndoHistory extends Store<Stacks> {
  restore(all: readonly Stacks[]): void {
    for (const stacks of all) this.put(stacks.key, stacks);
  }

  steps(history: DocumentId, direction: Direction): Step[] {
    return this.get(documentKey(history))?.[direction] ?? [];
  }

  /** A new step, after which nothing is left to redo. One with the last step's id replaces that. */
  record(history: DocumentId, step: Step): void {
    const key = documentKey(history);
    const earlier = this.steps(history, 'undo').filter(({ id }) => id !== step.id);
    this.put(key, { key, undo: [...earlier, step].slice(-STEPS_KEPT), redo: [] });
  }

  /**
   * Moves a step that was undone or redone to the other stack. `reversal` is the step that reverses
   * it.
   */
  recordReversal(history: DocumentId, direction: Direction, reversal: Step): void {
    const key = documentKey(history);
    // A step may be in several histories, and is taken back only once.
    const isOther = ({ id }: Step): boolean => id !== reversal.id;
    for (const stacks of this.all())
      this.put(stacks.key, { ...stacks, [direction]: stacks[direction].filter(isOther) });
    const stacks = { key, undo: this.steps(history, 'undo'), redo: this.steps(history, 'redo') };
    const other = direction === 'undo' ? 'redo' : 'undo';
    this.put(key, { ...stacks, [other]: [...stacks[other], reversal] });
  }

  /** Updates a step's patch after more text was typed into the edit with this request id. */
  amend(requestId: string, forward: Patch): void {
    this.#changeStepOf(requestId, (step) => [
      { ...step, effect: step.effect && { ...step.effect, forward } },
    ]);
  }

  /** The label of the step that this call made, unless it has been undone. */
  labelOf(requestId: string): string | undefined {
    const steps = this.all().flatMap(({ undo }) => undo);
    return steps.find(({ requestIds }) => requestIds.includes(requestId))?.label;
  }

  /** That call changed nothing, so there is nothing of it to take back. */
  forget(requestId: string): void {
    this.#changeStepOf(requestId, (step) => {
      const requestIds = step.requestIds.filter((id) => id !== requestId);
      return requestIds.length > 0 ? [{ ...step, requestIds }] : [];
    });
  }

  #changeStepOf(requestId: string, change: (step: Step) => Step[]): void {
    const changed = (steps: Step[]): Step[] =>
      steps.flatMap((step) => (step.requestIds.includes(requestId) ? change(step) : step));
    for (const { key, undo, redo } of this.all())
      this.put(key, { key, undo: changed(undo), redo: changed(redo) });
  }
}
