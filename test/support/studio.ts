import { randomUUID } from 'node:crypto';
import { encode } from 'next-auth/jwt';
import { prepareSetUp } from '@/lib/operator/set-up';
import { readSettings } from '@/lib/platform/settings';
import { createHost } from '@/lib/server/create-host';
import { openStudio } from '@/lib/server/open-studio';
import { ADMIN, ADMIN_ENV, apiClient } from './api';
import { rememberKnownPassword } from './known-password';
import { newStorage } from './storage';

const STUDIO_URL = 'http://studio.test';

/** A studio in this process, on a real database. Its `fetch` goes straight to the doors. */
export async function startStudio(env = {}, { dispatch = true, storage = undefined } = {}) {
  rememberKnownPassword();
  const place = storage ?? (await newStorage());
  const opened = await openStudio(
    readSettings({ FLOW_STUDIO_LOG_LEVEL: 'warn', ...ADMIN_ENV, ...place.env, ...env }),
    STUDIO_URL,
  );
  const { studio } = opened;
  const setUpLink = await prepareSetUp(studio);
  if (dispatch) studio.dispatcher.start();
  studio.localModels.start();
  studio.measurer.start();
  const host = createHost(studio, randomUUID());

  async function send(input, init?) {
    const request = new Request(input, init);
    const url = new URL(request.url);
    if (!request.headers.has('host')) request.headers.set('host', url.host);
    return host.serveApi(request);
  }

  const admin = apiClient(STUDIO_URL, ADMIN.key, send);

  /** A person's client, which sends a session cookie as the browser does. */
  async function signIn(email = ADMIN.email, password = ADMIN.password) {
    const { sessionId } = await host.auth.signIn(email, password);
    const { secret, cookie } = host.auth;
    const token = await encode({ token: { sub: sessionId }, secret, salt: cookie.name });
    const headers = { cookie: `${cookie.name}=${token}`, 'content-type': 'application/json' };
    const withCookie = (input, init) => send(input, { ...init, headers });
    return { ...apiClient(STUDIO_URL, '', withCookie, send), headers };
  }

  /** Invites a new person, who joins and signs in. */
  async function addMember(workspaceId, role, email = `${role}-${randomUUID()}@example.com`) {
    const { inviteUrl } = await admin.call('invite_member', { workspaceId, role, email });
    const body = JSON.stringify({
      token: new URL(inviteUrl).searchParams.get('token'),
      name: `The ${role}`,
      password: ADMIN.password,
    });
    await send(`${STUDIO_URL}/api/invitations`, { method: 'POST', body });
    const { id: userId } = await studio.db.user.findUniqueOrThrow({ where: { email } });
    return { ...(await signIn(email)), userId, email };
  }

  return {
    studio,
    host,
    setUpLink,
    db: studio.db,
    url: STUDIO_URL,
    storage: place,
    fetch: send,
    admin,
    clientFor: (key) => apiClient(STUDIO_URL, key, send),
    signIn,
    addMember,
    /** Leaves the data, to be opened again. */
    close: opened.close,
    async stop() {
      await opened.close();
      await place.remove();
    },
    /** Lets the wait of every automatic pause pass. */
    async endPauses() {
      const now = new Date();
      const where = { manual: false, retryAt: { gt: now } };
      await studio.db.providerPause.updateMany({ where, data: { retryAt: now } });
      studio.dispatcher.wake();
    },
    /** Lets the time until a job's next poll, or also its deadline, pass without waiting for it. */
    async makeDue(jobId, { pastDeadline = false } = {}) {
      const past = new Date(Date.now() - 1000);
      await studio.db.job.update({
        where: { id: jobId },
        data: { runAt: past, ...(pastDeadline && { deadlineAt: past }) },
      });
      studio.dispatcher.sweep();
    },
    statusOf: async (jobId) =>
      (await studio.db.job.findUniqueOrThrow({ where: { id: jobId } })).status,
    async transitionsOf(jobId) {
      const events = await studio.db.jobEvent.findMany({
        where: { jobId },
        orderBy: { version: 'asc' },
      });
      return events.map(({ transition }) => transition).join(' ');
    },
  };
}
