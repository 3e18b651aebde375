import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio';

let app;
beforeAll(async () => void (app = await startStudio()));
afterAll(() => app.stop());

test.each([
  ['Cast.csv', 'Name,Look\nMara,A blue coat'],
  ['Pier.fountain', 'EXT. PIER - DAY\n\nMARA\nLate again.'],
])('importing %s and planning ask for a style until the series has one', async (fileName, text) => {
  const { call } = app.admin;
  const { flowId, next } = await call('import_file', { fileName, text });
  expect(next).toContain('has no style');
  const plan = await call('plan_generation', { seriesId: flowId });
  expect(plan.next).toBe(next);
  expect(new Set(plan.styles.map(({ visualStyle }) => visualStyle)).size).toBe(12);

  await call('save_flow', { flowId, visualStyle: plan.styles[0].visualStyle });
  const styled = await call('plan_generation', { seriesId: flowId });
  const again = await call('import_file', { flowId, fileName, text });
  expect([styled.next, styled.styles, again.next]).toEqual([undefined, undefined, undefined]);
});
