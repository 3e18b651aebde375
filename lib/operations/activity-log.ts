import type { Database } from '@/lib/platform/database/connection';
import { logError } from '@/lib/platform/log';
import type { Prisma } from '@/prisma/client/client';

/** A crash may lose this much of the log. Edits and money have durable records of their own. */
const FLUSH_AFTER_MS = 1000;

/** Who called what. Written in groups, so that a read never waits for a commit. */
export class ActivityLog {
  #pending: Prisma.ActivityCreateManyInput[] = [];
  #timer: NodeJS.Timeout | undefined;
  #written: Promise<void> = Promise.resolve();

  constructor(private readonly db: Database) {}

  record(entry: Omit<Prisma.ActivityCreateManyInput, 'createdAt'>): void {
    this.#pending.push({ ...entry, createdAt: new Date() });
    this.#timer ??= setTimeout(() => void this.flush(), FLUSH_AFTER_MS).unref();
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const data = this.#pending.splice(0);
    this.#written = this.#written
      .then(async () => void (data.length > 0 && (await this.db.activity.createMany({ data }))))
      .catch((error: unknown) => logError('The activity log could not be written', error));
    return this.#written;
  }
}
