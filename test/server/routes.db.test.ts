import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';

let app;
beforeAll(async () => {
  app = await startStudio({}, { dispatch: false });
});
afterAll(() => app.stop());

test.each([
  ['GET', '/api/health/live', 204, null],
  ['HEAD', '/api/health', 200, null],
  ['GET', '/api/v1/get_balance', 405, 'OPTIONS, POST'],
  ['POST', '/api/v1/openapi.json', 405, 'GET, HEAD, OPTIONS'],
  ['OPTIONS', '/api/reviews/token/pictures/1', 204, 'GET, HEAD, OPTIONS, POST'],
])('%s %s is answered with %i', async (method, path, status, allow) => {
  const response = await app.fetch(`${app.url}${path}`, { method });
  expect([response.status, response.headers.get('allow')]).toEqual([status, allow]);
});

test.each(['/api/v2/get_balance', '/api/v1/get_balance/more', '/api/reviews', '/v1/api/health'])(
  '%s is no address of the studio',
  async (path) => {
    const response = await app.fetch(`${app.url}${path}`);
    expect(response.status).toBe(404);
    expect(await response.text()).toContain('The studio has no such address.');
  },
);
