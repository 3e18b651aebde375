import type { z } from 'zod';
import type { Call, Reach } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import { AppError, invalidField } from '@/lib/platform/errors';
import { digestOf, newId } from '@/lib/platform/ids';
import { chooseModel, readCatalog, type ProviderServices } from '@/lib/providers/catalog';
import type { Providers } from '@/lib/providers/providers';
import { applySave } from './apply-save';
import { blankNode, FLOW_SHAPE } from './document-shape';
import { flowContentSchema, type Flow } from './flow.contract';
import { lockFlow, readFlow, readVersion } from './read-flow';
import { saveFlowContract } from './save-flow.contract';
import { validateFlow } from './validate-flow';
import { announceVersion, writeVersion } from './write-version';

type Input = z.output<typeof saveFlowContract.input>;

/** A replay gets the version that the first call got. */
async function findReplay(
  tx: Queries,
  reach: Reach,
  key: { workspaceId: string; requestId: string },
  fingerprint: string,
): Promise<Flow | null> {
  // A series that is being created has no row to lock yet.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${key.workspaceId}), hashtext(${key.requestId}))`;
  const earlier = await tx.flowSave.findUnique({ where: { workspaceId_requestId: key } });
  if (!earlier) return null;
  if (earlier.fingerprint !== fingerprint) {
    throw new AppError(
      'request_conflict',
      `The requestId ${key.requestId} was used for a different save.`,
    );
  }
  return readVersion(tx, await readFlow(tx, reach, earlier.flowId), earlier.version);
}

async function lockOrStartFlow(
  tx: Queries,
  reach: Reach,
  flowId: string | undefined,
): Promise<Flow> {
  if (flowId !== undefined) return lockFlow(tx, reach, flowId);
  if (reach.flowId) {
    throw new AppError(
      'forbidden',
      'This key is restricted to one series, and cannot create another.',
      {
        next: `Pass the flowId ${reach.flowId}.`,
      },
    );
  }
  return { flowId: newId('flow'), version: 0, ...flowContentSchema.parse(blankNode(FLOW_SHAPE)) };
}

async function mergeInto(
  tx: Queries,
  providers: Providers,
  current: Flow,
  input: Input,
): Promise<Flow> {
  const baseVersion = input.baseVersion ?? input.version;
  if (baseVersion !== undefined && input.flowId === undefined) {
    throw invalidField('flowId', 'is required with a baseVersion or a version');
  }
  const base = await readVersion(tx, current, baseVersion ?? current.version);
  const { document, conflicts } = applySave(FLOW_SHAPE, { current, base }, input);
  if (conflicts.length > 0) {
    const more = conflicts.length > 1 ? ` and ${conflicts.length - 1} more` : '';
    throw new AppError(
      'version_conflict',
      `Someone changed ${conflicts[0]?.path}${more} since version ${baseVersion}. Nothing was saved.`,
      { conflicts, currentVersion: current.version },
    );
  }
  validateFlow(document);
  if (document.defaultModel && document.defaultModel !== current.defaultModel) {
    chooseModel(await readCatalog(tx, providers), document.defaultModel, 'defaultModel');
  }
  return document;
}

export const saveFlow = defineOperation(
  saveFlowContract,
  async (services: ProviderServices, call: Call, input) => {
    const { db, providers } = services;
    const { workspaceId } = call.caller;
    const request =
      input.requestId === undefined ? null : { workspaceId, requestId: input.requestId };
    const fingerprint = request ? digestOf(input) : '';

    const { flow, changed } = await db.$transaction(async (tx) => {
      const replay = request && (await findReplay(tx, call.caller, request, fingerprint));
      if (replay) return { flow: replay, changed: false };
      const current = await lockOrStartFlow(tx, call.caller, input.flowId);
      const saved = await writeVersion(
        tx,
        call,
        current,
        await mergeInto(tx, providers, current, input),
      );
      if (request) {
        await tx.flowSave.createMany({
          data: { ...request, fingerprint, flowId: saved.flowId, version: saved.version },
        });
      }
      return { flow: saved, changed: saved !== current };
    });

    if (changed) announceVersion(services, call.caller, flow);
    return flow;
  },
);
