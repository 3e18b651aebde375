import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ScreenHeading } from '@/components/shell/screen';
import { CopyBlock } from '@/components/ui/copy-block';
import { FileDrop } from '@/components/ui/file-drop';
import { ErrorNotice } from '@/components/ui/notice';
import { Picture } from '@/components/ui/picture';
import { PICTURE_TYPES, uploadPicture, type PicturePlace } from '@/lib/client/upload';

export function PictureIntake({ title, place }: { title: string; place: PicturePlace }): ReactNode {
  const [uris, setUris] = useState<string[]>([]);
  const upload = useMutation({
    mutationFn: (file: File) => uploadPicture(file, place),
    onSuccess: ({ uri }) => setUris((earlier) => [...new Set([uri, ...earlier])]),
  });
  return (
    <>
      <ScreenHeading title={title} lead="Your agent asked for it. Location data is removed." />
      <div className="flex flex-col gap-4">
        <FileDrop
          label="Drop, paste or choose a picture"
          hint="PNG, JPEG, WebP, AVIF, GIF, TIFF or HEIC. Up to 25&nbsp;MB."
          accept={PICTURE_TYPES}
          busy={upload.isPending}
          onFile={upload.mutate}
        />
        <ErrorNotice error={upload.error} />
        <div aria-live="polite" className="flex flex-col gap-4">
          {uris.map((uri) => (
            <div key={uri} className="flex flex-col gap-3 card p-3">
              <Picture
                uri={uri}
                alt="The picture that you added"
                width={640}
                className="h-72 w-full rounded-lg bg-well"
              />
              <p className="px-1">
                {place.subject
                  ? 'It is a candidate now. Tell your agent that you are done.'
                  : 'It is stored. Paste this to your agent:'}
              </p>
              <CopyBlock what="the picture's uri" text={uri} />
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
