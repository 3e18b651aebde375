import { Store } from './store';

/** The keys of the text fields on the screen. Any other field's trouble has to be shown elsewhere. */
export class ShownFields extends Store<string> {
  /** Returns the function to call when the field leaves the screen. */
  show(key: string): () => void {
    this.put(key, key);
    return () => this.put(key, undefined);
  }
}
