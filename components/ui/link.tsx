// eslint-disable-next-line @typescript-eslint/no-restricted-imports -- the one place
import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

/**
 * No prefetch: pages are rendered for each request, so it would cost two requests a link and save
 * none.
 */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
