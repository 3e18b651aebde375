import { createHash } from 'node:crypto';

/** A stream of choices that follows from its name alone. */
export class Chance {
  #drawn = 0;

  constructor(private readonly name: string) {}

  /** A whole number from 0 to `count` - 1. */
  below(count: number) {
    const digest = createHash('sha256').update(`${this.name} ${this.#drawn++}`).digest();
    return digest.readUInt32BE() % count;
  }

  oneIn(count: number) {
    return this.below(count) === 0;
  }

  pick<Item>(items: Item[]) {
    return items[this.below(items.length || 1)];
  }

  /** A stream of its own, so that how much it is used leaves this one unchanged. */
  fork(name: string | number) {
    return new Chance(`${this.name}/${name}`);
  }

  /** Deals each card `counts[card]` times and then reshuffles, so a short run meets rare ones too. */
  deck(counts: Record<string, number>) {
    let cards = [];
    return () => {
      if (cards.length === 0)
        cards = Object.entries(counts).flatMap(([card, count]) => Array(count).fill(card));
      return cards.splice(this.below(cards.length), 1)[0];
    };
  }
}
