'use client';

import type { ReactNode } from 'react';
import { ScreenHeading } from '@/components/shell/screen';
import { InBrowser } from '../reports/in-browser';
import { WalletActions } from '../reports/wallet-actions';
import { LedgerFilters } from './ledger-filters';
import { LedgerList } from './ledger-list';

export function LedgerScreen(): ReactNode {
  return (
    <>
      <ScreenHeading
        title="Ledger"
        lead="Every movement of credits. An entry is never changed or removed."
      >
        <WalletActions />
      </ScreenHeading>
      <InBrowser>
        <LedgerFilters />
        <LedgerList />
      </InBrowser>
    </>
  );
}
