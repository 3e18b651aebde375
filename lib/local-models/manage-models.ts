import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from '@/lib/platform/caller';
import { defineOperation } from '@/lib/platform/define-operation';
import { PUBLIC_HUB } from './hub';
import type { LocalModel } from './local-model';
import type { ModelServices } from './local-models';
import {
  installLocalModelContract,
  listLocalModelsContract,
  type LocalModelStatus,
} from './local-models.contract';

async function present(model: LocalModel, { scopes }: Caller): Promise<LocalModelStatus> {
  const { source, path } = model.folder;
  const { failure, ...state } = await model.state();
  return {
    ...source,
    ...state,
    bytes: source.files.reduce((sum, { bytes }) => sum + bytes, 0),
    sourceUrl: `${PUBLIC_HUB}/${source.repo}`,
    ...(scopes.includes('admin') && { folder: path, failure }),
  };
}

export const listLocalModels = defineOperation(
  listLocalModelsContract,
  async ({ localModels }: ModelServices, { caller }) => ({
    models: await Promise.all(localModels.all.map((model) => present(model, caller))),
  }),
);

export const installLocalModel = defineOperation(
  installLocalModelContract,
  async ({ localModels, events }: ModelServices, { caller, signal }, { name, waitSeconds }) => {
    const model = localModels.named(name);
    const installed = model.install();
    events.publish(caller.workspaceId, { type: 'local_model', requested: name });
    const answered = new AbortController();
    const waited = sleep(waitSeconds * 1000, undefined, {
      signal: AbortSignal.any([signal, answered.signal]),
    });
    await Promise.race([installed, waited.catch(() => {})]);
    answered.abort();
    const shown = await present(model, caller);
    // Only if the files were removed just as they arrived.
    return { ...shown, status: shown.status === 'absent' ? 'failed' : shown.status };
  },
);
