import { useRef, type ComponentProps, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { PICTURE_TYPES } from '@/lib/client/upload';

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
