import { ImagePlus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { PickPictures, useUploads } from '@/components/pictures/pick-pictures';
import { IconButton } from '@/components/ui/button';
import { Picture } from '@/components/ui/picture';
import { PictureOption, PictureOptions } from '@/components/ui/picture-options';
import { useCanEdit } from '@/lib/client/session';
import { STYLE_ID } from '@/lib/rules/placement';
import { offeredStyleOf, STYLES } from '@/lib/rules/styles';
import type { Flow } from '@/lib/series/flow.contract';
import { StyleArt } from './style-art';

export type StyleFields = Pick<Flow, 'visualStyle' | 'styleImageUri'>;

interface StyleOptionsProps {
  /** Absent for a series that is not made yet. */
  flowId?: string;
  value: StyleFields;
  /** Gets the change for the newest values, since an upload takes time, and what to call it. */
  onChange: (change: (now: StyleFields) => Partial<StyleFields>, label: string) => void;
}

/** The offered styles, and a picture of one's own. Choosing one of them puts the other aside. */
export function StyleOptions({ flowId, value, onChange }: StyleOptionsProps): ReactNode {
  const canEdit = useCanEdit();
  const uploads = useUploads(
    flowId ? { seriesId: flowId, subject: { kind: 'style', id: STYLE_ID } } : {},
  );

  function choose(name: string | undefined): void {
    const style = STYLES.find((one) => one.name === name);
    if (!style) return;
    // The picture goes with every drawing, and would overrule the new words.
    const replaced = value.styleImageUri ? ', in place of the style picture' : '';
    onChange(
      () => ({ visualStyle: style.visualStyle, styleImageUri: '' }),
      `Chose the style ${name}${replaced}`,
    );
  }

  async function upload(files: File[]): Promise<void> {
    const [styleImageUri] = await uploads.mutateAsync(files.slice(0, 1));
    if (!styleImageUri) return;
    onChange(
      // Typed words stay: they may say what to take from the picture.
      ({ visualStyle }) => ({
        styleImageUri,
        ...(offeredStyleOf(visualStyle) && { visualStyle: '' }),
      }),
      'Took the style from a picture',
    );
  }

  return (
    <div className="@container flex flex-col gap-2.5">
      <PictureOptions
        label="Styles"
        className="grid grid-cols-3 gap-x-2.5 gap-y-2 @sm:grid-cols-4 @xl:grid-cols-6"
        disabled={!canEdit}
        value={offeredStyleOf(value.visualStyle)?.name}
        onChange={choose}
      >
        {STYLES.map(({ name, visualStyle }) => (
          <PictureOption key={name} value={name} title={visualStyle}>
            <StyleArt name={name} />
          </PictureOption>
        ))}
      </PictureOptions>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="flex-1 basis-56 text-[13px] text-muted">
          {value.styleImageUri
            ? 'The style picture goes with every drawing, for its palette, line and shading.'
            : 'These illustrate each style, and are no image model’s output.'}
        </p>
        <div className="flex items-center gap-1.5">
          {value.styleImageUri && (
            <Picture
              uri={value.styleImageUri}
              alt="The style picture"
              width={160}
              crop
              className="h-12 w-16 rounded-lg bg-well ring-2 ring-accent"
            />
          )}
          {canEdit && value.styleImageUri && (
            <IconButton
              label="Remove the style picture"
              icon={X}
              onClick={() => onChange(() => ({ styleImageUri: '' }), 'Removed the style picture')}
            />
          )}
          {canEdit && (
            <PickPictures size="small" icon={ImagePlus} busy={uploads.isPending} onFiles={upload}>
              {value.styleImageUri ? 'Another picture' : 'Use a picture'}
            </PickPictures>
          )}
        </div>
      </div>
    </div>
  );
}
