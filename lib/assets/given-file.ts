import type { Reach } from '@/lib/platform/caller';
import { AppError, invalidField } from '@/lib/platform/errors';
import type { AssetServices } from './image-store';
import { readUploadedBytes } from './uploads';

const SOURCES = ['text', 'contentBase64', 'uploadId'] as const;
type Source = (typeof SOURCES)[number];

export interface GivenFile {
  fileName: string;
  bytes: Buffer;
  /** The argument that it came in. */
  source: Source;
}

/** Node's decoder skips what it does not know, which would turn a mistake into a damaged file. */
function decodeBase64(text: string): Buffer {
  const payload = text.trimStart().replace(/^data:[^,]{0,200};base64,/i, '');
  if (/[^\w+/=\s-]/.test(payload)) throw invalidField('contentBase64', 'is not base64');
  return Buffer.from(payload, 'base64');
}

/** The file that a call carries or names, if it does. */
export async function readGivenFile(
  services: AssetServices,
  reach: Reach,
  input: { fileName: string } & Partial<Record<Source, string>>,
): Promise<GivenFile | undefined> {
  const [source, second] = SOURCES.filter((name) => input[name] !== undefined);
  if (!source) return undefined;
  if (second) throw invalidField(second, `cannot be given together with ${source}`);
  const { fileName, [source]: value = '' } = input;
  if (source === 'uploadId')
    return { fileName, source, bytes: await readUploadedBytes(services, reach, value) };
  return { fileName, source, bytes: source === 'text' ? Buffer.from(value) : decodeBase64(value) };
}

/** Reads a file, and names it in whatever is found wrong with it. */
export async function readNaming<Result>(
  { fileName, bytes, source }: GivenFile,
  read: (bytes: Buffer) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(bytes);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const fields = [{ path: source, message: error.message }];
    throw new AppError(error.code, `${fileName}: ${error.message}`, { ...error.details, fields });
  }
}
