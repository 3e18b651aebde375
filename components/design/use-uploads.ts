import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { toastError } from '@/components/ui/notice';
import { keyOf, refresh } from '@/lib/client/query-client';
import { uploadPicture, type PicturePlace } from '@/lib/client/upload';

/** Stores pictures in order, and returns their uris. A bad file is named and stops no other. */
export function useUploads(place: PicturePlace): UseMutationResult<string[], Error, File[]> {
  const client = useQueryClient();
  return useMutation({
    async mutationFn(files) {
      const uris: string[] = [];
      for (const file of files)
        await uploadPicture(file, place).then(({ uri }) => uris.push(uri), toastError);
      return uris;
    },
    onSettled: () => refresh(client, keyOf('list_candidates', { seriesId: place.seriesId })),
  });
}
