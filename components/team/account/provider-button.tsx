'use client';

import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/notice';
import { ConnectionError } from '@/lib/client/call';
import { signInWithProvider } from '@/lib/client/sign-in';
import { useHydrated } from '@/lib/client/use-hydrated';

interface ProviderButtonProps {
  provider: string;
  next: string;
  /** A password form follows. */
  orPassword: boolean;
}

export function ProviderButton({ provider, next, orPassword }: ProviderButtonProps): ReactNode {
  const isHydrated = useHydrated();
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Error | null>(null);

  function start(): void {
    setBusy(true);
    setError(null);
    signInWithProvider(next)
      .catch(() => setError(new ConnectionError()))
      // Also on success, since Back can bring this page back as it was left.
      .finally(() => setBusy(false));
  }

  return (
    <div className="flex flex-col gap-4">
      <Button icon={KeyRound} busy={isBusy} disabled={!isHydrated} onClick={start}>
        <span className="truncate">Continue with {provider}</span>
      </Button>
      <ErrorNotice error={error} />
      {orPassword && (
        <p className="mb-4 flex items-center gap-3 text-[13px] text-muted before:flex-1 before:border-t after:flex-1 after:border-t">
          or with a password
        </p>
      )}
    </div>
  );
}
