// Lets code in a worker thread read through the main thread's database client.
import type { MessagePort } from 'node:worker_threads';
import { Prisma } from '@/prisma/client/client';
import type { Queries } from './connection';

interface Request {
  id: number;
  /** Absent for plain SQL. */
  model?: string;
  method: string;
  args: unknown[];
}
type Reply = { id: number } & ({ result: unknown } | { error: unknown });
type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

const MODEL_READS = /^(find|count$)/;

/** Answers the `remoteReads` at the other end of the port, until that is closed. */
export function serveReads(db: Queries, port: MessagePort): void {
  const client = db as unknown as Methods & Record<string, Methods>;
  async function answer({ id, model, method, args }: Request): Promise<void> {
    try {
      port.postMessage({ id, result: await (model ? client[model]! : client)[method]!(...args) });
    } catch (error) {
      port.postMessage({ id, error });
    }
  }
  port.on('message', (request: Request) => void answer(request));
}

/** It has `$queryRaw`, and each model's `find…` and `count`. */
export function remoteReads(port: MessagePort): Queries {
  const waiting = new Map<number, (reply: Reply) => void>();
  let nextId = 0;
  port.on('message', (reply: Reply) => {
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  });

  function ask(request: Omit<Request, 'id'>): Promise<unknown> {
    const id = nextId++;
    return new Promise((resolve, reject) => {
      waiting.set(id, (reply) => ('error' in reply ? reject(reply.error) : resolve(reply.result)));
      port.postMessage({ id, ...request });
    });
  }

  function $queryRaw(strings: TemplateStringsArray, ...parts: unknown[]): Promise<unknown> {
    const { text, values } = Prisma.sql(strings, ...parts);
    return ask({ method: '$queryRawUnsafe', args: [text, ...values] });
  }

  const modelNamed = (model: string): object =>
    new Proxy(
      {},
      {
        get: (_target, method: string) =>
          MODEL_READS.test(method)
            ? (...args: unknown[]) => ask({ model, method, args })
            : undefined,
      },
    );
  const get = (_target: object, name: string): unknown =>
    name === '$queryRaw' ? $queryRaw : modelNamed(name);
  return new Proxy({}, { get }) as Queries;
}
