import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { z } from 'zod';
import { StartupError } from '@/lib/platform/errors';

/** docs/backups.md describes the format. */
const FORMAT = 1;
const FIRST_LINE = `flow-studio-backup ${FORMAT}\n`;
/** A SHA-256 in hex, and a line end. */
const LAST_LINE_BYTES = 65;
const MAX_HEADER_BYTES = 8192;
const READ_BYTES = 2 ** 20;

/** These become a path in the image store. */
const keyPart = z.string().regex(/^[\w-]+$/);

const headerSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('manifest') }),
  z.object({ type: z.literal('rows'), table: z.string(), columns: z.array(z.string()) }),
  z.object({
    type: z.literal('picture'),
    workspaceId: keyPart,
    id: keyPart,
    fault: z.enum(['missing', 'damaged']).optional(),
  }),
]);
type Header = z.infer<typeof headerSchema>;
const recordSchema = headerSchema.and(z.object({ bytes: z.int().nonnegative() }));

const manifestSchema = z.object({
  release: z.string(),
  takenAt: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
  sealedSecret: z.object({ salt: z.string(), encrypted: z.string() }).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export type BackupRecord = Header & { read(): Promise<Buffer> };

export interface Backup {
  manifest: Manifest;
  pictures: number;
  /** The pictures that the studio could not hand over whole. */
  faults: { id: string; fault: string }[];
  records(): AsyncGenerator<BackupRecord>;
}

export function encodeRecord(header: Header, body: Buffer): Buffer {
  const line = `${JSON.stringify({ ...header, bytes: body.length })}\n`;
  return Buffer.concat([Buffer.from(line), body]);
}

/** Puts the first line before the records, and their checksum after them. */
export async function* encodeFile(records: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const hash = createHash('sha256').update(FIRST_LINE);
  yield Buffer.from(FIRST_LINE);
  for await (const record of records) {
    hash.update(record);
    yield record;
  }
  yield Buffer.from(`${hash.digest('hex')}\n`);
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

export async function* readRange(
  file: FileHandle,
  start: number,
  end: number,
): AsyncGenerator<Buffer> {
  for (let at = start; at < end; at += READ_BYTES)
    yield await readAt(file, at, Math.min(READ_BYTES, end - at));
}

async function* readRecords(file: FileHandle, end: number): AsyncGenerator<BackupRecord> {
  for (let at = FIRST_LINE.length; at < end;) {
    const ahead = await readAt(file, at, MAX_HEADER_BYTES);
    const line = ahead.subarray(0, ahead.indexOf('\n') + 1);
    const { bytes, ...header } = recordSchema.parse(JSON.parse(line.toString()));
    const start = at + line.length;
    at = start + bytes;
    if (at > end) throw new SyntaxError('A record runs past the end.');
    yield { ...header, read: () => readAt(file, start, bytes) };
  }
}

async function summarise(records: Backup['records']): Promise<Backup> {
  let manifest: unknown;
  let pictures = 0;
  const faults: Backup['faults'] = [];
  for await (const record of records()) {
    if (record.type === 'manifest') manifest = JSON.parse((await record.read()).toString());
    if (record.type !== 'picture') continue;
    if (record.fault) faults.push({ id: record.id, fault: record.fault });
    else pictures += 1;
  }
  return { manifest: manifestSchema.parse(manifest), pictures, faults, records };
}

/** Reads the whole file once, and refuses it unless every byte is as it was written. */
export async function readBackup(file: FileHandle, name: string): Promise<Backup> {
  const format = /^flow-studio-backup (\d+)\n/.exec((await readAt(file, 0, 64)).toString())?.[1];
  if (!format) throw new StartupError(`${name} is not a backup made by flow-studio backup.`);

  const damaged = new StartupError(`${name} is damaged or cut short: use another copy of it.`);
  const end = Math.max(0, (await file.stat()).size - LAST_LINE_BYTES);
  const hash = createHash('sha256');
  for await (const chunk of readRange(file, 0, end)) hash.update(chunk);
  if ((await readAt(file, end, LAST_LINE_BYTES)).toString() !== `${hash.digest('hex')}\n`)
    throw damaged;
  if (Number(format) !== FORMAT)
    throw new StartupError(`${name} was made by a newer release of Flow Studio: upgrade first.`);

  return summarise(() => readRecords(file, end)).catch((error: unknown) => {
    throw error instanceof SyntaxError || error instanceof z.ZodError ? damaged : error;
  });
}
