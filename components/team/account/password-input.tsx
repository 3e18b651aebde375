'use client';

import { useState, type ComponentProps, type ReactNode } from 'react';
import { Input } from '@/components/ui/field';
import { MAX_PASSWORD_LENGTH } from '@/lib/rules/limits';

export function PasswordInput({
  label = 'Password',
  ...props
}: Partial<ComponentProps<typeof Input>>): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <Input
      label={label}
      name="password"
      type={isShown ? 'text' : 'password'}
      maxLength={MAX_PASSWORD_LENGTH}
      spellCheck={false}
      required
      status={
        <button
          type="button"
          className="-my-1 py-1 text-[13px] text-muted hover:text-ink"
          onClick={() => setShown(!isShown)}
        >
          {isShown ? 'Hide' : 'Show'}
          <span className="sr-only"> {label.toLowerCase()}</span>
        </button>
      }
      {...props}
    />
  );
}
