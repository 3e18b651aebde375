import { signIn, signOut } from 'next-auth/react';
import { call, ConnectionError } from './call';
import { paths } from './paths';
import { SUSPENDED } from './sign-in-words';

// These functions navigate by themselves: next-auth redirects to the public address, and this tab
// may use another, with other cookies. A full page load also drops the last person's data from
// memory.

/** Resolves to the reason when it did not work. */
export async function signInWithPassword(
  email: string,
  password: string,
  next: string,
  workspaceId?: string,
): Promise<string | undefined> {
  const result = await signIn('credentials', {
    email,
    password,
    redirect: false,
    // The result is read from this address. The page's own may still carry an earlier `error`.
    redirectTo: paths.home,
  }).catch(() => undefined);
  if (!result) return new ConnectionError().message;
  if (result.code === 'throttled') return 'Too many tries. Wait a few minutes, then try again.';
  if (result.code === 'suspended') return SUSPENDED;
  if (result.code === 'removed')
    return 'You are no longer a member of any workspace here. Ask an owner to invite you again.';
  if (result.error === 'CredentialsSignin') return 'That e-mail address and password do not match.';
  if (result.error) return 'Signing in did not work. Try again.';
  // They are signed in even if this fails, and the switcher has the workspace.
  if (workspaceId) await call('switch_workspace', { workspaceId }).catch(() => undefined);
  location.replace(next);
  return undefined;
}

export function signInWithProvider(next: string): Promise<void> {
  return signIn('oidc', { redirectTo: next });
}

export async function signOutAndLeave(): Promise<void> {
  await signOut({ redirect: false });
  location.assign(paths.signIn());
}
