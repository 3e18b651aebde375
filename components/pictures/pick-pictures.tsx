import { useRef, type ComponentProps, type ReactNode } from 'react';
import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { explain } from '@/lib/client/failures';
import { isolate } from '@/lib/client/format';
import { keyOf, refresh } from '@/lib/client/query-client';
import { PICTURE_TYPES, uploadPicture, type PicturePlace } from '@/lib/client/upload';

type PickPicturesProps = ComponentProps<typeof Button> & { onFiles: (files: File[]) => void };

export function PickPictures({ onFiles, ...props }: PickPicturesProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...props} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={PICTURE_TYPES}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Picking the same file again would otherwise be no change.
          target.value = '';
        }}
      />
    </>
  );
}

/** Stores pictures in order, and returns their uris. A bad file is named and stops no other. */
export function useUploads(place: PicturePlace): UseMutationResult<string[], Error, File[]> {
  const client = useQueryClient();
  return useMutation({
    async mutationFn(files) {
      const uris: string[] = [];
      for (const file of files) {
        try {
          uris.push((await uploadPicture(file, place)).uri);
        } catch (error) {
          const description = explain(error).replace(`${file.name}: `, '');
          toast.error(`${isolate(file.name)} was not added`, { description });
        }
      }
      return uris;
    },
    onSettled: () => refresh(client, keyOf('list_candidates', { seriesId: place.seriesId })),
  });
}
