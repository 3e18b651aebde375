import { expect } from 'vitest';
import { picture } from '../doubles/pictures';

/** Everything that the simulation assumes about money is in this file. */

/** Small, so that the open jobs alone often use a wallet up. */
const WALLETS = [20, 50, 100, 100, 150];
/** Small too, so that many keys buy until their budget stops them. */
const KEY_BUDGET = 60;
const PICTURES = 8;

/** Any 402 is a legitimate answer to a purchase. */
export const isRefusal = (error) => error?.status === 402;

class Customer {
  granted = 0;
  /** Each key's budget, by the key's id. */
  budgets = new Map<string, number>();
  #key;
  #toppingUp;

  constructor(
    private readonly world,
    readonly workspace,
    private readonly size: number,
    readonly seriesId: string,
    readonly pictureUris: string[],
  ) {}

  /** The client for the next purchase. */
  async buyer() {
    return this.world.clientFor((await (this.#key ??= this.#newKey())).key);
  }

  async #newKey() {
    const { admin } = this.world.app;
    const key = await admin.newKey(['read', 'write', 'generate'], this.workspace.workspaceId);
    await admin.call('set_budget', { keyId: key.keyId, limitCredits: KEY_BUDGET, period: 'total' });
    this.budgets.set(key.keyId, KEY_BUDGET);
    return key;
  }

  /** After a budget's 402, the next purchase is made with a new key. */
  retireKey() {
    this.#key = undefined;
  }

  /** Gives back what was spent, and no more, so that the open jobs stay few. */
  topUp() {
    return (this.#toppingUp ??= this.#refill().finally(() => (this.#toppingUp = undefined)));
  }

  async #refill() {
    const { available, held } = await this.workspace.call('get_balance');
    const credits = this.size - available - held;
    if (credits <= 0) return;
    await this.workspace.grant(credits);
    this.granted += credits;
  }

  /** Judged by the simulation's own count of what it granted, and by the charges of the jobs that succeeded. */
  async expectSettled(jobs) {
    const spent = jobs
      .filter((job) => job.workspaceId === this.workspace.workspaceId && job.status === 'succeeded')
      .reduce((sum, job) => sum + job.chargedCredits, 0);
    expect(spent, 'overspent').toBeLessThanOrEqual(this.granted);
    expect(await this.workspace.call('get_balance')).toMatchObject({
      available: this.granted - spent,
      held: 0,
      spent,
    });
  }
}

export function openCustomers(world) {
  return Promise.all(
    WALLETS.map(async (size) => {
      const workspace = await world.app.admin.newWorkspace(0);
      // The daily allowance must not end a long run. Each budget still bounds its own failures.
      const allowance = { workspaceId: workspace.workspaceId, limitCredits: 1_000_000 };
      await world.app.admin.call('set_failure_allowance', allowance);
      const uris = [];
      for (let n = 0; n < PICTURES; n++) {
        const contentBase64 = (await picture(`reference ${n}`)).toString('base64');
        uris.push((await workspace.call('upload_image', { fileName: 'a.png', contentBase64 })).uri);
      }
      const customer = new Customer(world, workspace, size, await workspace.newSeries(), uris);
      await customer.topUp();
      return customer;
    }),
  );
}
