/** Every error code, with its HTTP status and the advice given when the thrower has none better. */
export const ERRORS = {
  invalid_input: { status: 400, next: 'Correct the input and call again.' },
  too_many_references: { status: 400, next: 'Send fewer references, or choose another model.' },
  unsupported: { status: 400, next: 'Call again without it.' },
  unauthenticated: { status: 401, next: 'Sign in, or send an API key as a Bearer token.' },
  insufficient_credits: { status: 402, next: 'Ask an administrator for credits, then call again.' },
  budget_exceeded: {
    status: 402,
    next: 'Ask for more with request_budget, or wait until the budget resets.',
  },
  forbidden: { status: 403, next: 'Ask an administrator for access.' },
  not_found: { status: 404, next: 'Check the id or the name.' },
  request_conflict: { status: 409, next: 'Repeat the first input, or use a new requestId.' },
  version_conflict: {
    status: 409,
    next: 'Settle the listed fields, then save again with currentVersion as baseVersion.',
  },
  job_changed: { status: 409, next: 'Call inspect_generation_job again, and decide afresh.' },
  catalog_changed: {
    status: 409,
    next: 'Call inspect_generation_job again, to see the price now.',
  },
  price_changed: {
    status: 409,
    next: 'If that price is acceptable, call again with `needed` as maxCredits.',
  },
  plan_changed: { status: 409, next: 'Call plan_generation again, and check the new plan.' },
  recovery_blocked: {
    status: 409,
    next: 'Choose one of the actions that inspect_generation_job lists.',
  },
  image_corrupt: { status: 410, next: 'Ask an administrator to restore the file from a backup.' },
  too_large: { status: 413, next: 'Send less.' },
  rate_limited: { status: 429, next: 'Wait, then call again.' },
  internal: {
    status: 500,
    next: 'Call again with the same requestId, which never charges twice. If it persists, give an administrator the reference.',
  },
  generation_failed: { status: 502, next: 'Ask again with a new requestId.' },
} as const satisfies Record<string, { status: number; next: string }>;

export type ErrorCode = keyof typeof ERRORS;

export interface ErrorBody {
  code: ErrorCode;
  status: number;
  message: string;
  charged: boolean;
  next: string;
  [detail: string]: unknown;
}

interface ErrorDetails {
  next?: string;
  [detail: string]: unknown;
}

/** A refusal that the caller is meant to read. Anything else that is thrown stays in the log. */
export class AppError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }

  get body(): ErrorBody {
    const { status, next } = ERRORS[this.code];
    return {
      code: this.code,
      status,
      message: this.message,
      charged: false,
      next,
      ...this.details,
    };
  }
}

export interface FieldProblem {
  path: string;
  message: string;
}

/** A bad list of a thousand entries must not come back as a thousand complaints. */
const MAX_REPORTED_FIELDS = 20;

export function invalidFields(problems: FieldProblem[], next?: string): AppError {
  const fields = problems.slice(0, MAX_REPORTED_FIELDS);
  const message = fields.map((field) => [field.path, field.message].filter(Boolean).join(': '));
  return new AppError('invalid_input', message.join('; '), { fields, ...(next && { next }) });
}

export function invalidField(path: string, message: string, next?: string): AppError {
  return invalidFields([{ path, message }], next);
}

/** Ends a command with one sentence that says what to do, and no stack trace. */
export class StartupError extends Error {}

export class FolderLockedError extends StartupError {}

/** The `code` of a system or driver error, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
}

export function messageOf(error: unknown): string {
  return (error instanceof Error && error.message) || systemCode(error) || String(error);
}

/** For `catch`: turns an `AppError` into a value, and throws anything else again. */
export function asRefusal(thrown: unknown): AppError {
  if (thrown instanceof AppError) return thrown;
  throw thrown;
}
