import { useSearchParams } from 'next/navigation';
import { useState } from 'react';

/** A search that lives in the address. The box has a copy, because the address lags behind typing. */
export function useSearchText(): [string, (text: string) => void] {
  const inAddress = useSearchParams().get('q') ?? '';
  const [text, setText] = useState(inAddress);
  const [lastInAddress, setLastInAddress] = useState(inAddress);
  if (inAddress !== lastInAddress) {
    setLastInAddress(inAddress);
    // A link or the Back button has changed it, unless the person is typing and it is only catching up.
    if (document.activeElement?.matches('input') !== true) setText(inAddress);
  }

  function search(typed: string): void {
    setText(typed);
    history.replaceState(
      null,
      '',
      typed ? `?${new URLSearchParams({ q: typed })}` : location.pathname,
    );
  }

  return [text, search];
}
