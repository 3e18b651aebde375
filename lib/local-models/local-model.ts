import { logError } from '@/lib/platform/log';
import { AppError, messageOf, systemCode } from '@/lib/rules/errors';
import { DownloadError, type Hub } from './hub';
import type { LocalModelStatus } from './local-models.contract';
import type { ModelFolder } from './model-folder';

export type ModelState = Pick<LocalModelStatus, 'status' | 'receivedBytes' | 'failure'>;

/** One model, as this process sees it. Only `install` starts its first download. */
export class LocalModel {
  readonly #stopping = new AbortController();
  #download: Promise<void> | undefined;
  /** Why the last download failed. It also keeps a damaged model from being fetched without end. */
  #failure: string | undefined;
  /** The damage that the running download mends. */
  #damage: string | undefined;

  constructor(
    readonly folder: ModelFolder,
    private readonly hub: Hub,
    private readonly onChange: () => Promise<void>,
  ) {}

  /** Damage that it finds is mended, if the studio downloaded the model in the first place. */
  async state(depth: 'sizes' | 'checksums' = 'checksums'): Promise<ModelState> {
    const running = this.#download;
    const finding = await this.folder.inspect(depth);
    // What was found may be from before a download that has just ended.
    if (running && running !== this.#download) return this.state(depth);
    if (finding.state === 'whole') {
      this.#failure = undefined;
      return { status: 'ready' };
    }
    const fault = finding.state === 'damaged' ? finding.fault : undefined;
    if (fault && !this.#download && !this.#failure && this.folder.wasDownloaded()) {
      this.#damage = fault;
      void this.install();
    }
    if (this.#download || finding.state === 'downloading') {
      const receivedBytes = finding.state === 'downloading' ? finding.receivedBytes : 0;
      return { status: 'downloading', receivedBytes, failure: this.#damage };
    }
    const failure = [fault, this.#failure].filter(Boolean).join(' ');
    return failure ? { status: 'failed', failure } : { status: 'absent' };
  }

  /** The folder of the checked model, or an error that says why there is none. */
  async require(): Promise<string> {
    const { status, failure } = await this.state();
    if (status === 'ready') return this.folder.path;
    const { name } = this.folder.source;
    const isDamaged = failure && (await this.folder.inspect('checksums')).state === 'damaged';
    const faults = {
      absent: 'is not installed',
      downloading: failure ? 'is damaged, and is being downloaded again' : 'is still downloading',
      failed: isDamaged ? 'is damaged or incomplete' : 'could not be downloaded',
    };
    throw new AppError('unsupported', `The ${name} model ${faults[status]}.`, {
      modelStatus: status,
      next:
        status === 'downloading'
          ? 'Call again when list_local_models says that it is ready.'
          : 'Ask an administrator to download it, under Admin or with install_local_model.',
    });
  }

  /** Resolves when the download has ended, whether well or badly. */
  install(): Promise<void> {
    this.#download ??= this.#fetch().finally(() => {
      this.#download = this.#damage = undefined;
      return this.onChange();
    });
    return this.#download;
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#download;
  }

  async #fetch(): Promise<void> {
    const { folder } = this;
    const { signal } = this.#stopping;
    this.#failure = undefined;
    try {
      signal.throwIfAborted();
      // A folder that holds the model may be read-only.
      if ((await folder.inspect('checksums')).state === 'whole') return;
      await this.onChange();
      await folder.download(this.hub, signal);
    } catch (error) {
      if (signal.aborted) {
        this.#failure = 'The studio is stopping.';
        return;
      }
      logError(`The ${folder.source.name} model was not downloaded`, error);
      this.#failure =
        error instanceof DownloadError
          ? error.message
          : `The folder ${folder.path} cannot be written to (${systemCode(error) ?? messageOf(error)}).`;
    }
  }
}
