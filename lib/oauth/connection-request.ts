import { parseCookie } from 'cookie';
import type { Interaction, Provider } from 'oidc-provider';
import { scopesOf, roleIn } from '@/lib/accounts/authorize';
import type { Viewer } from '@/lib/accounts/sessions';
import type { Queries } from '@/lib/platform/database/connection';
import type { ConnectionRequest, ConnectionScope } from './consent.contract';
import { scopesIn } from './scopes-in';

/** Set when a client sends a browser here, for the path of that request's consent page only. */
export const REQUEST_COOKIE = 'flow-studio.connect';

/** Only the newest series are offered, since a longer menu helps nobody. */
const SERIES_OFFERED = 200;

/** A client's request that waits for a person's answer. */
export interface Pending {
  interaction: Interaction;
  clientId: string;
  clientName: string;
  redirectUri: string;
  scopes: ConnectionScope[];
}

/**
 * Only for the browser that began the request. Otherwise a stranger could begin one, send the
 * page's link to a member, and collect the code in a browser of their own.
 */
export async function findPending(
  provider: Provider,
  requestId: string,
  headers: Headers,
): Promise<Pending | null> {
  if (parseCookie(headers.get('cookie') ?? '')[REQUEST_COOKIE] !== requestId) return null;
  const interaction = await provider.Interaction.find(requestId);
  if (!interaction) return null;
  const { params } = interaction;
  // A metadata document may have gone since, and then the client has to start again.
  const client = await provider.Client.find(String(params.client_id)).catch(() => undefined);
  if (!client) return null;
  return {
    interaction,
    clientId: client.clientId,
    clientName: client.clientName ?? 'Unnamed agent',
    redirectUri: String(params.redirect_uri),
    scopes: scopesIn(params.scope),
  };
}

export async function presentRequest(
  db: Queries,
  { interaction, clientId, clientName, redirectUri, scopes }: Pending,
  { userId, isAdministrator }: Viewer,
): Promise<ConnectionRequest> {
  const rows = await db.workspace.findMany({
    where: isAdministrator ? {} : { memberships: { some: { userId } } },
    orderBy: { createdAt: 'asc' },
    include: {
      memberships: { where: { userId } },
      flows: {
        where: { archivedAt: null },
        select: { id: true, name: true },
        orderBy: { createdAt: 'desc' },
        take: SERIES_OFFERED,
      },
    },
  });
  const workspaces = rows.map(({ id: workspaceId, name, memberships, flows }) => {
    const membership = roleIn({ isAdministrator, memberships }, workspaceId);
    return {
      workspaceId,
      name,
      scopes: scopes.filter((scope) => membership && scopesOf(membership).includes(scope)),
      series: flows.map(({ id: flowId, name }) => ({ flowId, name })),
    };
  });
  const publisher = URL.parse(clientId)?.host;
  return { requestId: interaction.uid, clientName, publisher, redirectUri, workspaces };
}
