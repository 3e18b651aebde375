import type { Queries } from '@/lib/platform/database/connection';
import type { Settings } from '@/lib/platform/settings';
import { accountsInSettings, readStoredAccounts, type Account, type Accounts } from './accounts';
import { providerSchema, type ProviderName } from './catalog/model.contract';
import { comfyUiProvider } from './comfyui/adapter';
import type { Graphs } from './comfyui/graph';
import { readGraphs } from './comfyui/read-graphs';
import { falProvider } from './fal/adapter';
import { fittingPictures } from './fit-pictures';
import { geminiProvider } from './gemini/pictures';
import { Network } from './http/network';
import { openAiProvider } from './openai/pictures';
import type { Provider } from './provider';
import { sketchProvider } from './sketch';

/** The providers that can be used. */
export type Adapters = Partial<Record<ProviderName, Provider>>;

/** Which providers are set up, in the settings or in the studio. */
export class Providers {
  readonly fromSettings: Adapters;
  readonly #secret: string;
  readonly #network: Network;
  readonly #graphs: Graphs | undefined;

  constructor(settings: Settings, secret: string) {
    const { COMFYUI_GRAPHS } = settings;
    this.#secret = secret;
    this.#network = new Network(settings);
    this.#graphs = COMFYUI_GRAPHS?.length ? readGraphs(COMFYUI_GRAPHS) : undefined;
    this.fromSettings = this.#with({}, accountsInSettings(settings));
  }

  /** Read for every use and never cached, so that a change holds at once in every process. */
  async read(db: Queries): Promise<Adapters> {
    return this.#with(this.fromSettings, await readStoredAccounts(db, this.#secret));
  }

  #with(adapters: Adapters, accounts: Accounts): Adapters {
    return Object.fromEntries(
      providerSchema.options.flatMap((name) => {
        const account = accounts[name];
        const made = account && this.#adapterOf(name, account);
        const adapter = account ? made && fittingPictures(made) : adapters[name];
        return adapter ? [[name, adapter]] : [];
      }),
    );
  }

  #adapterOf(name: ProviderName, { key, baseUrl, unreadable }: Account): Provider | undefined {
    if (unreadable) return undefined;
    const network = this.#network;
    switch (name) {
      case 'sketch':
        // It reads its own notes in a reference, which flattening would drop.
        return { ...sketchProvider, readsAlpha: () => true };
      case 'openai':
        // A self-hosted server that speaks OpenAI's format needs no key.
        return (key ?? baseUrl) ? openAiProvider(network, key, baseUrl) : undefined;
      case 'gemini':
        return key ? geminiProvider(network, key, baseUrl) : undefined;
      case 'fal':
        return key ? falProvider(network, key, baseUrl) : undefined;
      case 'comfyui':
        return baseUrl ? comfyUiProvider(network, key, baseUrl, this.#graphs) : undefined;
    }
  }
}
