import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { call, newRequestId, type InputOf, type OperationName, type OutputOf } from './call';
import { cacheFlow, keyOf, refresh } from './query-client';

/** Calls an operation that changes something, and then reads the named ones again. */
export function useAction<Name extends OperationName>(
  name: Name,
  ...outdates: OperationName[]
): UseMutationResult<OutputOf<Name>, Error, InputOf<Name>> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (input) => call(name, input),
    onSettled: () => outdates.forEach((outdated) => void refresh(client, keyOf(outdated))),
  });
}

type AdjustmentName = 'grant_credits' | 'revoke_credits' | 'refund_job';
type SeriesActionName = 'duplicate_flow' | 'copy_entry' | 'restore_version' | 'import_file';
type RepeatableName =
  'save_flow' | 'save_episode' | 'add_sample_series' | SeriesActionName | AdjustmentName;
type Unnamed<Name extends RepeatableName> = Omit<InputOf<Name>, 'requestId'>;
type Repeatable<Name extends RepeatableName> = UseMutationResult<
  OutputOf<Name>,
  Error,
  Unnamed<Name>
>;

interface Attempt {
  fingerprint: string;
  requestId: string;
  reply: Promise<unknown>;
}

/** The same input keeps its requestId until it has worked, so trying again never does it twice. */
function useRepeatable<Name extends RepeatableName>(
  name: Name,
  onSuccess: (output: OutputOf<Name>) => unknown,
): Repeatable<Name> {
  const unconfirmed = useRef<Attempt>(undefined);
  return useMutation({
    async mutationFn(input) {
      const previous = unconfirmed.current;
      const fingerprint = JSON.stringify(input);
      const requestId = previous?.fingerprint === fingerprint ? previous.requestId : newRequestId();
      // One at a time, so that the last of several quick choices is the one that stays.
      const reply = Promise.allSettled([previous?.reply]).then(() =>
        call(name, { ...input, requestId } as InputOf<Name>),
      );
      unconfirmed.current = { fingerprint, requestId, reply };
      const output = await reply;
      if (unconfirmed.current?.reply === reply) unconfirmed.current = undefined;
      return output;
    },
    onSuccess,
  });
}

export function useSaveFlow(): Repeatable<'save_flow'> {
  const client = useQueryClient();
  return useRepeatable('save_flow', (flow) => cacheFlow(client, flow));
}

/** For an episode as a whole. It ends once the series' list of episodes shows the change. */
export function useSaveEpisode(): Repeatable<'save_episode'> {
  const client = useQueryClient();
  return useRepeatable('save_episode', ({ seriesId, episodeId }) =>
    Promise.all([
      refresh(client, keyOf('get_flow', { flowId: seriesId })),
      refresh(client, keyOf('get_episode', { seriesId, episodeId })),
    ]),
  );
}

/** Credits show on most screens, so everything is read again. */
export function useAdjustCredits<Name extends AdjustmentName>(name: Name): Repeatable<Name> {
  const client = useQueryClient();
  return useRepeatable(name, () => void refresh(client));
}

/** These change more than their answer shows, so everything is read again. */
export function useSeriesAction<Name extends SeriesActionName>(name: Name): Repeatable<Name> {
  const client = useQueryClient();
  return useRepeatable(name, () => void refresh(client));
}

export function useAddSampleSeries(): Repeatable<'add_sample_series'> {
  const client = useQueryClient();
  return useRepeatable('add_sample_series', (flow) => cacheFlow(client, flow));
}

export function useImportFile(): Repeatable<'import_file'> {
  const client = useQueryClient();
  return useRepeatable('import_file', () => void refresh(client));
}
