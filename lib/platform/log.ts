import pino from 'pino';
import { AppError, systemCode } from '@/lib/rules/errors';
import { newId } from './ids';

/** Ids, names and numbers. Never an argument, a prompt or a key. */
export type LogFields = Record<string, string | number | null | undefined>;

/** JSON lines on stderr, so that stdout keeps the few plain lines that a person reads. */
export const log = pino(
  {
    level: 'warn',
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  // The console never blocks on a full pipe, and never throws on a closed one.
  { write: (line) => console.error(line.trimEnd()) },
);

function withoutSecrets(text: string): string {
  return text.replace(/\bfs_[!-~]{32,}/g, 'fs_…').replace(/:\/\/[^\s/]+@/g, '://…@');
}

/** Prisma quotes a query's arguments above its last line, and PostgreSQL a row in its DETAIL. */
function reasonOf({ name, message }: Error): string {
  const [told = ''] = message.split(/\s*DETAIL: /);
  return name.startsWith('PrismaClient') ? (told.trim().split('\n').at(-1) ?? '') : told;
}

/** Picks what to write: an error's other fields may hold the request that caused it. */
function describe(error: unknown): LogFields {
  if (!(error instanceof Error)) return { message: withoutSecrets(String(error)) };
  return {
    type: error.constructor.name,
    code: systemCode(error),
    message: withoutSecrets(reasonOf(error)),
    stack: error.stack
      ?.replace(error.message, '')
      .match(/(?<=^ +at ).+/gm)
      ?.join('\n'),
    cause: error.cause instanceof Error ? withoutSecrets(reasonOf(error.cause)) : undefined,
  };
}

export function logError(what: string, error: unknown, fields?: LogFields): void {
  log.error({ ...fields, error: describe(error) }, what);
}

/** Passes a refusal through. Anything else is logged, and the caller gets only a reference to it. */
export function toAppError(error: unknown, fields?: LogFields): AppError {
  if (error instanceof AppError) return error;
  const reference = newId('err');
  logError('The studio ran into a fault', error, { ...fields, reference });
  return new AppError('internal', `The studio ran into a fault (${reference}).`, { reference });
}
