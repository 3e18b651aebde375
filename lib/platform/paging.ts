import { z } from 'zod';
import { invalidField, type AppError } from '@/lib/rules/errors';

/** A list is ordered newest first, by time and then by id. A cursor names the last row given. */
interface Position {
  createdAt: Date;
  id: string;
}

const cursorSchema = z.tuple([z.int().min(0).max(Date.UTC(9999, 0)), z.string().regex(/^[\w-]+$/)]);

function badCursor(): AppError {
  return invalidField('cursor', 'is not a nextCursor that this studio returned');
}

/** For a list whose cursor is a plain position or row number. */
export function numberCursor(
  cursor: string | undefined,
  max = Number.MAX_SAFE_INTEGER,
): number | undefined {
  if (!cursor) return undefined;
  if (!/^\d+$/.test(cursor) || Number(cursor) > max) throw badCursor();
  return Number(cursor);
}

export function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

export function decodeCursor<Schema extends z.ZodType>(
  cursor: string,
  schema: Schema,
): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw badCursor();
  }
}

function decode(cursor: string): Position {
  const [time, id] = decodeCursor(cursor, cursorSchema);
  return { createdAt: new Date(time), id };
}

interface PageQuery<Id extends string> {
  where: {
    createdAt?: { lte: Date };
    OR?: ({ createdAt: { lt: Date } } | Record<Id, { lt: string }>)[];
  };
  orderBy: ({ createdAt: 'desc' } | Record<Id, 'desc'>)[];
  take: number;
}

/** Asks `find` for one row too many, to learn whether there is another page. */
export async function readPage<
  Id extends string,
  Row extends { createdAt: Date } & Record<Id, string>,
>(
  { limit, cursor }: { limit: number; cursor?: string },
  idField: Id,
  find: (query: PageQuery<Id>) => Promise<Row[]>,
): Promise<{ rows: Row[]; nextCursor?: string }> {
  const byId = <Value>(value: Value): Record<Id, Value> =>
    ({ [idField]: value }) as Record<Id, Value>;
  const after = cursor ? decode(cursor) : undefined;
  const found = await find({
    where: after
      ? {
          // An index can start at this bound, but not at an OR.
          createdAt: { lte: after.createdAt },
          OR: [{ createdAt: { lt: after.createdAt } }, byId({ lt: after.id })],
        }
      : {},
    orderBy: [{ createdAt: 'desc' }, byId('desc' as const)],
    take: limit + 1,
  });
  const rows = found.slice(0, limit);
  const last = rows.at(-1);
  if (found.length <= limit || !last) return { rows };
  return { rows, nextCursor: encodeCursor([last.createdAt.getTime(), last[idField]]) };
}
