import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { startServer } from '../e2e/server';
import { startStudio } from '../support/studio';
import { seedHistory } from './history';
import { reportScrolling, withPage } from './page';

let server, flowId;

beforeAll(async () => {
  const app = await startStudio({}, { dispatch: false });
  ({ flowId } = await seedHistory(app, 100_000));
  await app.db.$executeRaw`VACUUM (ANALYZE)`;
  await app.close();
  server = await startServer({ storage: app.storage });
});
afterAll(() => server.stop());

test.skipIf(!inject('chromiumPath'))('a cast of 500 with 5,000 candidates', () =>
  withPage(`${server.url}/series/${flowId}/cast`, async (page) => {
    const pictures = [];
    page.on('request', (request) => {
      if (request.url().includes('/api/images/')) pictures.push(new URL(request.url()));
    });
    await page.getByRole('list', { name: 'Characters' }).locator('img').first().waitFor();
    await reportScrolling(page, 'A frame while scrolling the cast');
    expect(new Set(pictures.map(({ search }) => search))).toEqual(new Set(['?w=320']));
  }),
);
