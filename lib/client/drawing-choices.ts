import { Store } from './store';

export interface DrawingChoice {
  flowId: string;
  /** Empty: the series' own model. */
  modelIds: string[];
  count: number;
}

/** The models and the number last chosen in each series, so that they hold from one design to the next. */
export class DrawingChoices extends Store<DrawingChoice> {
  choose(choice: DrawingChoice): void {
    this.put(choice.flowId, choice);
  }
}
