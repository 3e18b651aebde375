'use client';

import type { ReactNode } from 'react';

interface FormProps {
  /** `text` reads the control of that name. */
  onSubmit: (text: (name: string) => string) => void;
  children: ReactNode;
}

export function Form({ onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      // Submitted before the scripts have loaded, a GET would put a password in the address.
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? ''));
      }}
    >
      {children}
    </form>
  );
}
