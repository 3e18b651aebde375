import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  ['lib/credits/ledger.ts', '@/lib/jobs/transitions', 'import/no-restricted-paths'],
  ['lib/flows/history.ts', '../jobs/transitions', 'import/no-restricted-paths'],
  ['lib/jobs/transitions.ts', './record-report', 'import/no-cycle'],
  ['lib/client/call.ts', '@/lib/credits/ledger', '@typescript-eslint/no-restricted-imports'],
])('the linter keeps %s from importing %s', async (filePath, target, rule) => {
  const [{ messages }] = await eslint.lintText(
    `import * as all from '${target}';\nexport const used = all;\n`,
    { filePath },
  );
  expect(messages.map(({ ruleId }) => ruleId)).toContain(rule);
});
