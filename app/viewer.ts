import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import type { Viewer } from '@/lib/accounts/sessions';
import { paths } from '@/lib/client/paths';
import { host } from './host';

export const currentViewer = cache(async (): Promise<Viewer | null> => {
  // Awaiting the headers first stops a build from prerendering, when there is no host yet.
  const requestHeaders = await headers();
  return host().auth.viewer(requestHeaders);
});

/** Called by pages and not by their layout, because only a page knows the address to return to. */
export async function requireViewer(path: string): Promise<void> {
  if (!(await currentViewer())) redirect(paths.signIn(path));
}
