import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import type { Viewer } from '@/lib/accounts/sessions';
import { paths } from '@/lib/client/paths';
import { host } from './host';

export const currentViewer = cache(async (): Promise<Viewer | null> => {
  // Awaited first: that ends a build's attempt to prerender, when there is no host.
  const requestHeaders = await headers();
  return host().auth.viewer(requestHeaders);
});

/** Pages ask, not their layout, because only a page knows the address to come back to. */
export async function requireViewer(path: string): Promise<void> {
  if (!(await currentViewer())) redirect(paths.signIn(path));
}
