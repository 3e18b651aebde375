import { imageSchema, type Image } from '@/lib/assets/image.contract';
import { MAX_UPLOAD_BYTES, sizeInWords } from '@/lib/platform/limits';
import { ApiError, call, callDoor, type InputOf } from './call';

/** For a file input. Some systems know HEIC and TIFF only by their endings. */
export const PICTURE_TYPES =
  'image/png,image/jpeg,image/webp,image/avif,image/gif,image/tiff,image/heic,image/heif,.heic,.heif,.tif,.tiff';

/** Sends a file's bytes, and returns the `uploadId` by which an operation takes them. */
export async function uploadFile(file: Blob, maxBytes = MAX_UPLOAD_BYTES): Promise<string> {
  if (file.size > maxBytes) {
    throw new ApiError({
      code: 'too_large',
      status: 413,
      message: `The file is over the limit of ${sizeInWords(maxBytes)}.`,
      charged: false,
      next: 'Send a smaller file.',
    });
  }
  return (await callDoor<{ uploadId: string }>('uploads', file)).uploadId;
}

export type PicturePlace = Pick<InputOf<'upload_image'>, 'seriesId' | 'subject'>;

/** Stores a picture; with a subject, as its candidate. */
export async function uploadPicture(file: File, place: PicturePlace = {}): Promise<Image> {
  const uploadId = await uploadFile(file);
  const fileName = file.name || 'Picture';
  return imageSchema.parse(await call('upload_image', { ...place, fileName, uploadId }));
}
