import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { LoaderCircle, Search, X } from 'lucide-react';
import { useParams, useRouter } from 'next/navigation';
import { Dialog } from 'radix-ui';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { OVERLAY_CLASS } from '@/components/ui/dialog';
import { Picture } from '@/components/ui/picture';
import { useReturnFocus } from '@/components/ui/use-return-focus';
import { call } from '@/lib/client/call';
import type { Offered } from '@/lib/client/commands';
import { explain } from '@/lib/client/failures';
import { isolate } from '@/lib/client/format';
import { withDistinctSeries } from '@/lib/client/namesakes';
import { keyOf } from '@/lib/client/query-client';
import { useSession } from '@/lib/client/session';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';
import { commandsMatching, destinationOf, screensMatching, type Destination } from './destinations';

/** The next key cancels a search that is still waiting this long. */
const TYPING_MS = 100;

interface SearchDialogProps {
  scopes: Offered[];
  onClose: () => void;
}

export function SearchDialog({ scopes, onClose }: SearchDialogProps): ReactNode {
  const router = useRouter();
  const returnFocus = useReturnFocus();
  const { viewer } = useSession();
  const { flowId } = useParams<{ flowId?: string }>();
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<{ key: string; among: unknown }>();
  /** The text at which Enter was pressed before its results were there. */
  const [entered, setEntered] = useState<string>();
  const query = text.trim();
  const found = useQuery({
    queryKey: keyOf('search', { query }),
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
      return call('search', { query }, { signal });
    },
    enabled: query !== '',
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const screens = screensMatching(query, viewer, flowId);
  const results = query ? withDistinctSeries(found.data?.results ?? []).map(destinationOf) : [];
  // Commands come last, so that Enter after a name opens it.
  const lines = [...screens, ...results, ...commandsMatching(query, scopes)];
  const command = useRef<Destination['run']>(undefined);
  // New results select their first line.
  const selected =
    (chosen?.among === found.data && lines.find(({ key }) => key === chosen?.key)) || lines[0];
  const isBehind = query !== '' && (found.isPending || found.isPlaceholderData);

  function go({ href, run }: Destination): void {
    if (href) router.push(href);
    command.current = run;
    onClose();
  }

  const isDue = entered === text && !isBehind;
  const goToBest = useEffectEvent(() => selected && go(selected));
  useEffect(() => {
    if (isDue) goToBest();
  }, [isDue]);

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={OVERLAY_CLASS} />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={(event) => {
            returnFocus(event);
            // Run the command after closing, since it may move the focus or open a dialog.
            command.current?.();
          }}
          className="fixed inset-x-3 top-3 z-40 mx-auto max-w-2xl animate-appear overflow-hidden card shadow-2xl outline-none sm:top-[12vh]"
        >
          <Dialog.Title className="sr-only">Search</Dialog.Title>
          <Command
            label="Search everything"
            shouldFilter={false}
            vimBindings={false}
            loop
            value={selected?.key ?? ''}
            onValueChange={(key) => setChosen({ key, among: found.data })}
            onKeyDown={(event) => {
              // The visible lines are still the results for the previous text.
              if (event.key !== 'Enter' || !isBehind || screens.length > 0) return;
              event.preventDefault();
              setEntered(text);
            }}
          >
            <div className="flex items-center gap-3 border-b pr-14 pl-4 text-muted">
              {isBehind ? (
                <LoaderCircle className="size-4 animate-spin" />
              ) : (
                <Search className="size-4" />
              )}
              <Command.Input
                dir="auto"
                value={text}
                maxLength={MAX_NAME_LENGTH}
                onValueChange={(typed) => {
                  setText(typed);
                  setEntered(undefined);
                }}
                placeholder="Search names, shots, comments, job ids and commands"
                className="h-13 min-w-0 flex-1 truncate text-base text-ink outline-none placeholder:text-muted"
              />
            </div>
            <Command.List
              hidden={lines.length === 0}
              className="max-h-[min(28rem,65dvh)] scroll-py-2 overflow-y-auto p-2"
            >
              {lines.map((line) => (
                <Line key={line.key} line={line} onSelect={() => go(line)} />
              ))}
            </Command.List>
          </Command>
          <p role="status" className="p-6 text-center text-muted empty:p-0">
            {found.error
              ? explain(found.error)
              : lines.length === 0 &&
                (isBehind ? 'Searching…' : `Nothing matches “${isolate(query)}”.`)}
          </p>
          <Dialog.Close asChild>
            <IconButton label="Close" icon={X} className="absolute top-2.5 right-3" />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Line({ line, onSelect }: { line: Destination; onSelect: () => void }): ReactNode {
  const { key, label, icon: Icon, place = [], excerpt, pictureUri } = line;
  return (
    <Command.Item
      value={key}
      onSelect={onSelect}
      className="flex cursor-pointer items-center gap-3 rounded-lg px-2 py-1.5 data-[selected=true]:bg-well"
    >
      {pictureUri ? (
        <Picture uri={pictureUri} alt="" width={160} crop className="size-9 shrink-0 rounded-md" />
      ) : (
        <Icon className="mx-2.5 my-1 size-4 shrink-0 text-muted" />
      )}
      <div className="min-w-0 flex-1">
        <div className="flex items-baseline justify-between gap-3">
          <bdi className="truncate font-medium">{label}</bdi>
          <span className="max-w-1/2 shrink-0 text-right text-xs text-muted">
            {place.map(isolate).join(' · ')}
          </span>
        </div>
        {excerpt && (
          <p dir="auto" className="truncate text-[13px] text-muted">
            {excerpt}
          </p>
        )}
      </div>
    </Command.Item>
  );
}
