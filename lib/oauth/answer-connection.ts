import type { InteractionResults, Provider } from 'oidc-provider';
import { readScopes } from '@/lib/accounts/api-keys';
import { readRole, scopesOf } from '@/lib/accounts/authorize';
import { lockWallet } from '@/lib/credits/ledger';
import { putBudget } from '@/lib/credits/put-budget';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation, type Operation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import type { Platform } from '@/lib/platform/platform';
import { AppError, invalidField } from '@/lib/rules/errors';
import { freeName } from '@/lib/rules/names';
import { readFlow } from '@/lib/series/read-flow';
import { findPending, type Pending } from './connection-request';
import { answerConnectionContract, type Answer } from './consent.contract';
import { consumeRecord, keepClient } from './records';

type Allowance = NonNullable<Answer['allow']>;

const REFUSED = { error: 'access_denied', error_description: 'The person refused the connection.' };

async function requireAllowable(
  db: Queries,
  userId: string,
  pending: Pending,
  { workspaceId, scopes, seriesId }: Allowance,
): Promise<void> {
  const membership = await readRole(db, userId, workspaceId);
  if (!membership || !(await db.workspace.count({ where: { id: workspaceId } })))
    throw new AppError('not_found', `There is no workspace ${workspaceId}.`);
  for (const scope of scopes) {
    if (!pending.scopes.includes(scope))
      throw invalidField('allow.scopes', `holds ${scope}, which the client did not ask for`);
    if (!scopesOf(membership).includes(scope))
      throw new AppError('forbidden', `Your role in that workspace has no ${scope} scope to give.`);
  }
  if (seriesId) await readFlow(db, { workspaceId, flowId: null }, seriesId);
}

/** A connection is a key without a secret, so whatever bounds a key bounds it. Returns its id. */
async function storeConnection(
  tx: Queries,
  userId: string,
  { clientId, clientName, redirectUri }: Pending,
  { workspaceId, scopes, seriesId, budget }: Allowance,
): Promise<string> {
  await lockWallet(tx, workspaceId);
  const others = await tx.apiKey.findMany({
    where: { workspaceId, revokedAt: null },
    select: { name: true },
  });
  const { id: keyId } = await tx.apiKey.create({
    data: {
      id: newId('key'),
      workspaceId,
      userId,
      name: freeName(others, clientName),
      lastFour: '',
      scopes: readScopes(scopes),
      flowId: seriesId,
      clientId,
      redirectUri,
    },
  });
  if (budget) await putBudget(tx, { ...budget, workspaceId, keyId });
  await keepClient(tx, clientId);
  return keyId;
}

/** The library's record of the same consent, under the connection's id. */
async function saveGrant(
  provider: Provider,
  accountId: string,
  { clientId, interaction, scopes: asked }: Pending,
  { keyId, scopes }: { keyId: string; scopes: Allowance['scopes'] },
): Promise<InteractionResults> {
  const grant = new provider.Grant({ accountId, clientId });
  grant.jti = keyId;
  const withheld = asked.filter((scope) => !scopes.includes(scope));
  for (const resource of [interaction.params.resource].flat().map(String)) {
    grant.addResourceScope(resource, scopes.join(' '));
    if (withheld.length > 0) grant.rejectResourceScope(resource, withheld.join(' '));
  }
  return { login: { accountId, remember: false }, consent: { grantId: await grant.save() } };
}

/** The operation that answers one request. Only its first answer counts. */
export function answerConnection(
  provider: Provider,
  requestId: string,
  headers: Headers,
): Operation<Platform, typeof answerConnectionContract> {
  return defineOperation(
    answerConnectionContract,
    async ({ db, events }: Platform, { caller: { userId } }, { allow }) => {
      const pending = await findPending(provider, requestId, headers);
      if (!pending) {
        throw new AppError('not_found', 'This request has expired, or began in another browser.', {
          next: 'Connect again from the agent.',
        });
      }
      if (allow) await requireAllowable(db, userId, pending, allow);
      const first = await db.$transaction(async (tx) => {
        if (!(await consumeRecord(tx, 'Interaction', requestId))) return null;
        return { keyId: allow && (await storeConnection(tx, userId, pending, allow)) };
      });
      const { interaction } = pending;
      if (first) {
        const { keyId } = first;
        interaction.result =
          allow && keyId
            ? await saveGrant(provider, userId, pending, { ...allow, keyId })
            : REFUSED;
        await interaction.persist();
        if (allow) events.publish(allow.workspaceId, { type: 'balance' });
      }
      return { continueAt: new URL(interaction.returnTo).pathname };
    },
  );
}
