import { signIn, signOut } from 'next-auth/react';
import { ConnectionError } from './call';
import { paths } from './paths';

// Both navigate by themselves: next-auth's redirects turn 127.0.0.1 into localhost, which has
// other cookies. A full page load also drops whatever the last person had in memory.

/** Resolves to the reason when it did not work. */
export async function enter(
  email: string,
  password: string,
  next: string,
): Promise<string | undefined> {
  const result = await signIn('credentials', { email, password, redirect: false }).catch(
    () => undefined,
  );
  if (!result) return new ConnectionError().message;
  if (result.code === 'throttled') return 'Too many tries. Wait a few minutes, then try again.';
  if (result.error === 'CredentialsSignin') return 'That e-mail address and password do not match.';
  if (result.error) return 'Signing in did not work. Try again.';
  location.replace(next);
  return undefined;
}

export async function leave(): Promise<void> {
  await signOut({ redirect: false });
  location.assign(paths.signIn());
}
