import { expect } from 'vitest';
import { picture } from '../doubles/pictures';

/** Everything that the simulation assumes about money is in this file. */

/** Small, so that the open jobs alone often use a wallet up. */
const WALLETS = [20, 50, 100, 100, 150];
/** A key's own limits must not end a long run. */
const PURCHASES_PER_KEY = 20;

/** Any 402 is a legitimate answer to a purchase. */
export const isRefusal = (error) => error?.status === 402;

class Customer {
  granted = 0;
  #purchases = 0;
  #toppingUp;

  constructor(
    private readonly world,
    readonly workspace,
    private readonly size: number,
    readonly seriesId: string,
    readonly pictureUri: string,
  ) {}

  /** The client for the next purchase. */
  async buyer() {
    if (this.#purchases++ % PURCHASES_PER_KEY === 0) {
      const scopes = ['read', 'write', 'generate'];
      this.key = this.world.app.admin.newKey(scopes, this.workspace.workspaceId);
    }
    return this.world.clientFor((await this.key).key);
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

  /** Judged by the simulation's own count of what it granted, and by the pictures that came of it. */
  async expectSettled(jobs) {
    const spent = jobs
      .filter((job) => job.workspaceId === this.workspace.workspaceId && job.status === 'succeeded')
      .reduce((sum, job) => sum + job.priceCredits, 0);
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
      const contentBase64 = (await picture('reference')).toString('base64');
      const image = await workspace.call('upload_image', { fileName: 'a.png', contentBase64 });
      const seriesId = await workspace.newSeries();
      const customer = new Customer(world, workspace, size, seriesId, image.uri);
      await customer.topUp();
      return customer;
    }),
  );
}
