import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import { hasCode } from '@/lib/client/call';
import { formatNumber } from '@/lib/client/format';
import { ASKING_FOR_STYLE, filtered, paths } from '@/lib/client/paths';
import { useImportFile } from '@/lib/client/use-action';
import type { ImportResult } from '@/lib/imports/import-file.contract';
import { CONFLICT_WARNINGS } from '@/lib/imports/revision.contract';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';
import { hasStyle } from '@/lib/rules/styles';
import type { Flow } from '@/lib/series/flow.contract';
import { ChooseEncoding } from './choose-encoding';
import type { Source } from './choose-source';
import { ColumnMapping } from './column-mapping';
import { choicesIn, conflictsIn } from './conflict-choices';
import { EntryList } from './entry-list';
import { EpisodesPreview } from './episodes-preview';
import { LeftOutList } from './left-out-list';
import { ReadAs } from './read-as';
import { changedIn, contentsOf, summaryOf } from './summary';
import { usePreview } from './use-preview';

interface ImportPreviewProps {
  flow?: Flow;
  episodeId?: string;
  source: Source;
  onBack: () => void;
  onSaved: () => void;
  onDone: () => void;
}

function pathTo({ flowId = '', episodeIds = [] }: ImportResult): string {
  const [first, second] = episodeIds;
  if (!first) return paths.cast(flowId);
  return second ? paths.episodes(flowId) : paths.episode(flowId, first);
}

/** Whether an import starts the series, which is then asked for its shape and style. */
function needsStyle(flow: Flow | undefined): boolean {
  if (!flow) return true;
  const designs = [...flow.characters, ...flow.locations, ...flow.props];
  return !hasStyle(flow) && designs.length === 0 && flow.episodes.every((one) => !one.shotCount);
}

const isStale = (error: Error | null): boolean => hasCode(error, 'version_conflict');

/** The conflicts have a list of their own. */
function warningsOf({ warnings }: ImportResult): string[] {
  const starts = Object.values(CONFLICT_WARNINGS);
  return [...new Set(warnings)].filter((one) => !starts.some((start) => one.startsWith(start)));
}

export function ImportPreview(props: ImportPreviewProps): ReactNode {
  const { flow, episodeId, source, onBack, onSaved, onDone } = props;
  const router = useRouter();
  const input = { ...source, flowId: flow?.flowId, episodeId };
  const { choices, setChoices, shown, rows, encodings, error, isCurrent } = usePreview(input);
  const isAsking = encodings !== undefined && !choices.encoding;
  const save = useImportFile();
  const changed = shown ? changedIn(shown) : 0;
  const conflicts = conflictsIn(shown?.episodes);
  const isArchive = shown?.kind === 'archive';

  const [only, second] = shown?.episodes ?? [];

  async function submit(text: (field: string) => string): Promise<void> {
    const [name, title = choices.title] = ['name', 'title'].map(
      (field) => text(field).trim() || undefined,
    );
    // The person has seen each conflict, so keeping the board is a choice too.
    const resolve = choicesIn(conflicts, choices.resolve);
    const { previewToken } = shown ?? {};
    const result = await save.mutateAsync(
      { ...input, ...choices, name, title, resolve, previewToken },
      { onError: (failure) => isStale(failure) && setChoices({ ...choices, resolve, title }) },
    );
    onSaved();
    // A new series opens. The dialog stays until then, so that nothing is imported twice.
    if (flow) onDone();
    const opened = !flow || (only && !episodeId) ? pathTo(result) : undefined;
    if (!isArchive && needsStyle(flow))
      router.push(filtered(opened ?? location.pathname, ASKING_FOR_STYLE));
    else if (opened) router.push(opened);
    const saved = isArchive ? 'the series' : shown && summaryOf(shown);
    toast.success(saved ? `Imported ${saved}.` : 'The board stays as it is.');
  }

  return (
    <Form onSubmit={(text) => void submit(text).catch(() => undefined)}>
      {encodings && (
        <ChooseEncoding
          previews={encodings}
          chosen={choices.encoding}
          // The other choices name what was read in the earlier encoding.
          onChoose={(encoding) => setChoices({ encoding, readAs: choices.readAs })}
        />
      )}
      {!shown && !error && !isAsking && (
        <Skeleton className="flex flex-col gap-4" block="h-28" count={2} />
      )}
      <div className="grid gap-4 empty:hidden sm:auto-cols-fr sm:grid-flow-col">
        {shown && !flow && (
          <Input
            key={`name ${shown.name}`}
            label="Series name"
            name="name"
            maxLength={MAX_NAME_LENGTH}
            defaultValue={shown.name}
          />
        )}
        {only?.change === 'added' && !second && (
          <Input
            key={`title ${only.title}`}
            label="Episode title"
            name="title"
            maxLength={MAX_NAME_LENGTH}
            defaultValue={only.title}
          />
        )}
        {(shown ?? error) && !episodeId && (
          <ReadAs
            source={source}
            kind={choices.readAs ?? shown?.kind}
            onChange={({ readAs }) => setChoices({ readAs, encoding: choices.encoding })}
          />
        )}
      </div>
      {shown && (
        <>
          {isArchive && (
            <p className="text-muted">
              A series archive{contentsOf(shown) && ` with ${contentsOf(shown)}`}. Every file
              matches its checksum, and importing it is free.
            </p>
          )}
          {shown.columns.length > 0 && (
            <ColumnMapping preview={shown} choices={choices} onChange={setChoices} />
          )}
          {warningsOf(shown).length > 0 && (
            <Notice tone="warning">
              <ul className="flex flex-col gap-1 wrap-anywhere">
                {warningsOf(shown).map((warning) => (
                  <li key={warning}>{warning}</li>
                ))}
              </ul>
            </Notice>
          )}
          {shown.episodes ? (
            <EpisodesPreview
              preview={shown}
              rows={rows}
              cast={flow?.characters.map(({ name }) => name) ?? []}
              choices={choices}
              onChange={setChoices}
            />
          ) : (
            (changed > 0 || !isArchive) && (
              <EntryList rows={rows} choices={choices} onChange={setChoices} />
            )
          )}
          <LeftOutList leftOut={shown.leftOut} />
        </>
      )}
      {isStale(save.error) && !error ? (
        <Notice tone="warning">
          The import would no longer do what you saw, so nothing was saved. The preview now shows
          what it would do.
        </Notice>
      ) : (
        <ErrorNotice error={error ?? save.error} />
      )}
      <DialogActions>
        <Button autoFocus className="order-first mr-auto" onClick={onBack}>
          Back
        </Button>
        <Button
          type="submit"
          variant="primary"
          disabled={!isCurrent || (changed === 0 && !isArchive && conflicts.length === 0)}
          busy={save.isPending || save.isSuccess}
        >
          {changed > 0 && !only && !isArchive ? `Import ${formatNumber(changed)}` : 'Import'}
        </Button>
      </DialogActions>
    </Form>
  );
}
