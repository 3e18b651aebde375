import { getToken } from 'next-auth/jwt';
import type { Database } from '@/lib/platform/database/connection';
import type { Platform } from '@/lib/platform/platform';

export const SESSION_SECONDS = 30 * 24 * 3600;

/** The signed-in person, in the workspace that they have open. */
export interface Viewer {
  userId: string;
  name: string;
  email: string;
  workspaceId: string;
  workspaceName: string;
  isAdministrator: boolean;
}

export function sessionCookie(url: string): {
  name: string;
  secure: boolean;
  maxAgeSeconds: number;
} {
  const secure = url.startsWith('https:');
  return {
    name: `${secure ? '__Secure-' : ''}authjs.session-token`,
    secure,
    maxAgeSeconds: SESSION_SECONDS,
  };
}

export async function findViewer(
  { db, secret, url }: Platform,
  headers: Headers,
): Promise<Viewer | null> {
  const token = await getToken({
    // Only the cookie is passed on, or next-auth would also take its token from a Bearer header.
    req: { headers: new Headers({ cookie: headers.get('cookie') ?? '' }) },
    cookieName: sessionCookie(url).name,
    secret,
  });
  if (!token?.sub) return null;
  const [viewer] = await db.$queryRaw<Viewer[]>`
    SELECT u.id AS "userId", u.name, u.email, u."isAdministrator",
           w.id AS "workspaceId", w.name AS "workspaceName"
    FROM "Session" s
    JOIN "User" u ON u.id = s."userId"
    JOIN "Membership" m ON m."userId" = s."userId" AND m."workspaceId" = s."workspaceId"
    JOIN "Workspace" w ON w.id = s."workspaceId"
    WHERE s.id = ${token.sub} AND s."expiresAt" > now()`;
  return viewer ?? null;
}

export async function signOut(db: Database, sessionId: string): Promise<void> {
  await db.session.deleteMany({ where: { id: sessionId } });
}
