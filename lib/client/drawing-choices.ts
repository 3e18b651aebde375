import { Store } from './store';
import { readList, writeList } from './tab-storage';

const STORAGE_KEY = 'drawing-choices';

export type Quality = 'draft' | 'final';
export type Purpose = 'references' | 'frames';

export interface DrawingChoice {
  flowId: string;
  /** Empty: the series' own model. */
  modelIds: string[];
  count: number;
  /** Kept apart, so that a reference in final quality does not raise the price of every frame. */
  quality?: Partial<Record<Purpose, Quality>>;
}

/** The models and the number last chosen in each series. They hold from one design to the next. */
export class DrawingChoices extends Store<DrawingChoice> {
  constructor() {
    super();
    // A reload must not turn a trial with `sketch` into a purchase from a dearer model.
    for (const choice of readList<DrawingChoice>(STORAGE_KEY)) this.put(choice.flowId, choice);
  }

  choose(choice: DrawingChoice): void {
    this.put(choice.flowId, choice);
    writeList(STORAGE_KEY, this.all());
  }
}
