'use client';

import clsx from 'clsx';
import { ImageOff, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { pictureUrl, type ThumbnailWidth } from '@/lib/client/paths';

interface PictureProps {
  uri: string;
  alt: string;
  /** The thumbnail to load, with a wider one on a dense screen. None: the stored picture. */
  width?: ThumbnailWidth;
  /** Only a cover is cropped, mostly below, to spare the heads. A picture under review is shown whole. */
  crop?: boolean;
  /** It is not shown, though the browser may still have a copy. */
  deleted?: boolean;
  className?: string;
}

/** Past the widest thumbnail comes the stored picture. */
const DOUBLE = { 160: 320, 320: 640, 640: 1280, 1280: undefined } as const;

function sourcesOf(uri: string, width: PictureProps['width']): { srcSet?: string; src: string } {
  return { srcSet: width && `${pictureUrl(uri, DOUBLE[width])} 2x`, src: pictureUrl(uri, width) };
}

/** Starts the download that a `Picture` of that width is about to ask for. */
export function preloadPicture(uri: string, width: PictureProps['width']): void {
  const { srcSet = '', src } = sourcesOf(uri, width);
  Object.assign(new Image(), { srcset: srcSet, src });
}

export function Picture({ uri, alt, width, crop, deleted, className }: PictureProps): ReactNode {
  const [brokenUri, setBrokenUri] = useState<string>();
  if (deleted) {
    return (
      <span
        className={clsx(
          'grid place-content-center justify-items-center gap-1 bg-well text-xs text-muted',
          className,
        )}
      >
        <Trash2 className="size-4" />
        Deleted
      </span>
    );
  }
  if (brokenUri === uri) {
    const label = 'This picture could not be loaded';
    return (
      <span
        role="img"
        aria-label={label}
        title={label}
        className={clsx('grid place-items-center bg-well', className)}
      >
        <ImageOff className="size-5 text-muted" />
      </span>
    );
  }
  return (
    <img
      {...sourcesOf(uri, width)}
      alt={alt}
      loading="lazy"
      decoding="async"
      onError={() => setBrokenUri(uri)}
      className={clsx(crop ? 'object-cover object-[50%_12%]' : 'object-contain', className)}
    />
  );
}
