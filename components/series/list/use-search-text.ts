import { useSearchParams } from 'next/navigation';
import { useState } from 'react';
import { filtered } from '@/lib/client/paths';

/** A search that lives in the address. The box has a copy, because the address lags behind typing. */
export function useSearchText(): [string, (text: string) => void] {
  const inAddress = useSearchParams().get('q') ?? '';
  const [text, setText] = useState(inAddress);
  const [lastInAddress, setLastInAddress] = useState(inAddress);
  if (inAddress !== lastInAddress) {
    setLastInAddress(inAddress);
    // Follow a link or the Back button, but not an address that is only catching up with the
    // typing.
    if (document.activeElement?.matches('input') !== true) setText(inAddress);
  }

  function search(typed: string): void {
    setText(typed);
    const others = Object.fromEntries(new URLSearchParams(location.search));
    history.replaceState(null, '', filtered(location.pathname, { ...others, q: typed }));
  }

  return [text, search];
}
