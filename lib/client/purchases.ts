import { hasCode, newRequestId, type InputOf } from './call';
import { explain } from './failures';
import { sendPaid, type PaidState } from './send-paid';
import { Store } from './store';

export interface Order {
  seriesId: string;
  characterId: string;
  outfitKey: string;
  /** The model whose price the button showed. */
  model: string;
}

type Request = InputOf<'create_character_reference'>;

type PurchaseState = PaidState | { is: 'refused'; reason: string };

export interface Purchase {
  requestId: string;
  order: Order;
  state: PurchaseState;
  /** Fixed at the first attempt, because a requestId stands for one exact input. */
  request?: Request;
}

interface Shop {
  /** Saves the text that the picture is drawn from. Undefined when some of it cannot be saved. */
  prepare(order: Order): Promise<Pick<Request, 'name' | 'outfit'> | undefined>;
  send(request: Request): Promise<unknown>;
  /** Resolves once the screen shows the order's jobs. */
  showJobs(order: Order): Promise<void>;
}

export function isSameSubject(a: Order, b: Omit<Order, 'model'>): boolean {
  return (
    a.seriesId === b.seriesId && a.characterId === b.characterId && a.outfitKey === b.outfitKey
  );
}

/** Each click on Generate, until the studio has a job for it. One click has one requestId for good. */
export class Purchases extends Store<Purchase> {
  constructor(private readonly shop: Shop) {
    super();
  }

  async buy(order: Order): Promise<void> {
    const earlier = this.all().find((purchase) => isSameSubject(purchase.order, order));
    if (earlier && earlier.state.is !== 'refused') return;
    if (earlier) this.dismiss(earlier.requestId);
    await this.#run({ requestId: newRequestId(), order, state: { is: 'sending' } });
  }

  /** After a top-up or a lost connection. */
  async resume(requestId: string): Promise<void> {
    const purchase = this.get(requestId);
    if (purchase && purchase.state.is !== 'sending') {
      await this.#run({ ...purchase, state: { is: 'sending' } });
    }
  }

  dismiss(requestId: string): void {
    this.put(requestId, undefined);
  }

  async #run(purchase: Purchase): Promise<void> {
    const { requestId, order } = purchase;
    this.put(requestId, purchase);
    const request = purchase.request ?? (await this.#requestFor(purchase));
    const state: PurchaseState | undefined = request
      ? await this.#send(request)
      : { is: 'refused', reason: 'Your latest text is not saved yet. Settle that first.' };
    if (!state) await this.shop.showJobs(order);
    this.put(requestId, state && { ...purchase, request, state });
  }

  async #requestFor({ requestId, order }: Purchase): Promise<Request | undefined> {
    const { seriesId, model } = order;
    const subject = await this.shop.prepare(order);
    return subject && { ...subject, seriesId, model, requestId, waitSeconds: 0 };
  }

  /** Undefined once there is a job, whose tile takes over. */
  async #send(request: Request): Promise<PurchaseState | undefined> {
    try {
      return await sendPaid(() => this.shop.send(request));
    } catch (error) {
      if (hasCode(error, 'generation_failed')) return undefined;
      return { is: 'refused', reason: explain(error) };
    }
  }
}
