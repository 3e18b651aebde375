import { randomUUID } from 'node:crypto';

export const ADMIN = {
  email: 'admin@example.com',
  password: 'correct horse battery',
  key: `fs_${'a'.repeat(40)}`,
};

export const ADMIN_ENV = {
  FLOW_STUDIO_ADMIN_EMAIL: ADMIN.email,
  FLOW_STUDIO_ADMIN_PASSWORD: ADMIN.password,
  FLOW_STUDIO_ADMIN_KEY: ADMIN.key,
  // Tests poll far faster than any real caller.
  FLOW_STUDIO_RATE_LIMIT: '0',
};

export const MARA = {
  name: 'Mara',
  visualDescription: 'A woman with short black hair and a red coat.',
};

/** Calls the REST door with a key. `send` is `fetch`, or a door in this process. */
export function apiClient(url: string, key: string, send = fetch, sendWithKey = send) {
  const respond = (operation, input = {}) =>
    send(`${url}/api/v1/${operation}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify(input),
    });

  /** The body, whether it is a result or an error. */
  const attempt = async (operation, input = {}) => (await respond(operation, input)).json();

  /** The result. An error is thrown. */
  async function call(operation, input = {}) {
    const response = await respond(operation, input);
    const body = await response.json();
    if (!response.ok) throw new Error(`${operation} failed: ${JSON.stringify(body)}`);
    return body;
  }

  /** The error. A result is thrown. */
  async function refusal(operation, input = {}) {
    const response = await respond(operation, input);
    const body = await response.json();
    if (body.error?.status !== response.status) {
      throw new Error(`${operation} answered ${response.status}: ${JSON.stringify(body)}`);
    }
    return body.error;
  }

  /** Sends a file's bytes. The body: an `uploadId`, or an error. */
  async function upload(body) {
    const headers = { authorization: `Bearer ${key}` };
    const init = { method: 'POST', headers, body, duplex: 'half' };
    return (await send(`${url}/api/v1/uploads`, init)).json();
  }

  async function newKey(scopes, workspaceId?, fields = {}) {
    const made = await call('create_api_key', {
      name: 'Test agent',
      scopes,
      workspaceId,
      ...fields,
    });
    return { ...apiClient(url, made.key, sendWithKey), keyId: made.keyId };
  }

  return {
    key,
    respond,
    attempt,
    call,
    refusal,
    upload,
    newKey,
    /** For an administrator: a new workspace with that many credits, and an agent's client in it. */
    async newWorkspace(credits = 100) {
      const { workspaceId } = await call('create_workspace', { name: 'Test workspace' });
      const grant = (amount) =>
        call('grant_credits', {
          workspaceId,
          credits: amount,
          reason: 'Test',
          requestId: randomUUID(),
        });
      if (credits > 0) await grant(credits);
      return { ...(await newKey(['read', 'write', 'generate'], workspaceId)), workspaceId, grant };
    },
    /** The wallet's three counters. */
    async wallet() {
      const { available, held, spent } = await call('get_balance');
      return { available, held, spent };
    },
    /** A series with one described character, Mara. Returns its id. */
    async newSeries(fields = {}) {
      return (await call('save_flow', { name: 'Test series', characters: [MARA], ...fields }))
        .flowId;
    },
  };
}
