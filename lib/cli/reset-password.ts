import { createInterface } from 'node:readline/promises';
import type { Settings } from '@/lib/platform/settings';
import type { HeldKey } from '@/lib/team/keys-of-person';
import { onStudioData } from './command-access';

/** Names are quoted, so that none can pass for a line of ours or steer the terminal. */
function describeKey({ name, lastFour, workspaceName, lastUsedAt }: HeldKey): string {
  const kind = lastFour ? `key …${lastFour}` : 'connection';
  const use = lastUsedAt ? `last used ${lastUsedAt}` : 'never used';
  return `  ${JSON.stringify(name)} (${kind}) in ${JSON.stringify(workspaceName)}, ${use}`;
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close it, and nothing has changed yet.
  const giveUp = (): never => process.exit(1);
  terminal.once('close', giveUp);
  const answer = await terminal.question(`${question} [y/N] `);
  terminal.off('close', giveUp).close();
  return /^y(es)?$/i.test(answer.trim());
}

/** The password is the last line, where scripts read it. */
export async function resetPassword(
  settings: Settings,
  email: string,
  { revokeKeys = false } = {},
): Promise<void> {
  const keys = await onStudioData(settings, 'list-keys', { email });
  const hasKeys = keys.length > 0;
  console.log(
    hasKeys
      ? [
          `${email} has these keys and connections, which need no password:`,
          ...keys.map(describeKey),
        ].join('\n')
      : `${email} has no keys or connections.`,
  );
  const revokes =
    revokeKeys ||
    (hasKeys && process.stdin.isTTY && (await agrees('Revoke them, and cancel their jobs?')));
  const { password, access } = await onStudioData(settings, 'reset-password', {
    email,
    revokeKeys: revokes,
  });
  if (hasKeys) {
    console.log(
      revokes
        ? 'They are revoked.'
        : 'They were not revoked. If someone else knew the password, run this again with --revoke-keys.',
    );
  }
  if (access === 'reinstated')
    console.log('This administrator is reinstated, and can sign in to confirm the restore.');
  if (access === 'suspended')
    console.log('This person stays suspended until an administrator confirms the restore.');
  console.log(`${email} is signed out everywhere. The new password is:\n${password}`);
}
