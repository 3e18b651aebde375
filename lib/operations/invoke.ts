import { authorize } from '@/lib/accounts/authorize';
import { signPreviews } from '@/lib/assets/preview-links';
import type { Call, Caller } from '@/lib/platform/caller';
import type { Operation } from '@/lib/platform/define-operation';
import { newId } from '@/lib/platform/ids';
import { toAppError } from '@/lib/platform/log';
import { refuseUnsupported } from '@/lib/platform/parse-input';
import { AppError, type ErrorBody } from '@/lib/rules/errors';
import { splitAnnotations } from './annotations';
import { parseArguments, parseAsSent } from './padding';
import type { Studio } from './studio';

export interface Invocation {
  operation: Operation<Studio>;
  /** Authenticated by the door, which must do so before it reads a body. */
  caller: Caller;
  door: Call['door'];
  input: unknown;
  signal: AbortSignal;
  onProgress?: Call['onProgress'];
}

export type Result = { callId: string; conversationId: string | null } & (
  { output: Record<string, unknown>; error?: undefined } | { error: ErrorBody }
);

async function run(
  studio: Studio,
  operation: Operation<Studio>,
  call: Omit<Call, 'blankFields'>,
  args: unknown,
): Promise<unknown> {
  const { contract } = operation;
  const { flowId } = call.caller;
  const { input, blankFields } = parseArguments(contract, call.door, args);

  function runWith(parsed: Record<string, unknown>): Promise<unknown> {
    // A restricted key always works in its series, whether it says so or not.
    if (flowId && 'seriesId' in contract.input.shape) parsed.seriesId ??= flowId;
    const requestId = parsed.requestId as string | undefined;
    return operation.run(studio, { ...call, blankFields, requestId }, parsed);
  }

  try {
    return await runWith(input);
  } catch (thrown) {
    // An earlier release fingerprinted a call with its empty values, so try it that way too. The
    // requestId is taken already, so this can replay but never buy.
    const isTaken = thrown instanceof AppError && thrown.body.code === 'request_conflict';
    const asSent = isTaken && input.requestId ? parseAsSent(contract, args) : undefined;
    if (!asSent) throw thrown;
    return runWith(asSent);
  }
}

/** The one way into an operation, from every door: check the scope, parse, run, parse, log. */
export async function invoke(
  studio: Studio,
  { operation, caller, door, input, signal, onProgress }: Invocation,
): Promise<Result> {
  const { contract } = operation;
  const { annotations, args } = splitAnnotations(input);
  const conversationId = annotations.conversationId ?? (door === 'mcp' ? newId('conv') : null);

  const { workspaceId, userId, keyId } = caller;
  const callId = newId('call');
  const fields = { callId, door, workspaceId, userId, keyId };
  const startedAt = performance.now();

  let result: Result;
  try {
    if (caller.keyId) await studio.rateLimit.count(caller.keyId);
    authorize(caller, contract);
    if (contract.unsupported) refuseUnsupported(contract.unsupported, args);
    const conversationGiven = annotations.conversationId !== null;
    const call = { caller, door, conversationId, conversationGiven, signal, onProgress };
    const output = await run(studio, operation, call, args);
    // Parsing drops whatever the contract does not name, so a row can be returned as it is.
    result = { callId, conversationId, output: contract.output.parse(output) };
  } catch (thrown) {
    result = { callId, conversationId, error: toAppError(thrown, fields).body };
  }
  signPreviews(studio, caller, result.error ?? result.output);

  // An open tab reads all the time, and a throttled key may call without end: both would flood the log.
  const routine =
    door === 'browser'
      ? contract.scope !== 'generate' &&
        /^(get_|list_|check_|inspect_|plan_|search$)/.test(contract.name)
      : result.error?.code === 'rate_limited';
  const errorCode = result.error?.code;
  studio.calls.record({
    operation: contract.name,
    outcome: errorCode ?? 'ok',
    startedAt,
    routine: routine || (contract.scope === 'read' && !errorCode),
    fields,
    answer: result.error ?? result.output,
  });
  if (!routine) {
    studio.activity.record({
      ...annotations,
      conversationId,
      workspaceId,
      userId,
      keyId,
      door,
      operation: contract.name,
      errorCode,
    });
  }
  return result;
}
