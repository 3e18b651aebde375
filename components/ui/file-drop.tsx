'use client';

import { LoaderCircle, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageDrop } from './page-drop';

interface FileDropProps {
  label: string;
  hint: string;
  accept: string;
  busy?: boolean;
  onFile: (file: File) => void;
}

/** Takes one file: picked here, or dropped or pasted anywhere on the page. */
export function FileDrop({ label, hint, accept, busy, onFile }: FileDropProps): ReactNode {
  function take([file]: File[]): void {
    if (file && !busy) onFile(file);
  }
  return (
    <label className="flex cursor-pointer flex-col items-center rounded-xl border border-dashed border-edge px-6 py-10 text-center outline-accent transition-colors hover:bg-well has-focus-visible:outline-2">
      <PageDrop label="Drop it anywhere" onFiles={take} />
      {busy ? (
        <LoaderCircle className="size-6 animate-spin text-muted" />
      ) : (
        <Upload className="size-6 text-muted" strokeWidth={1.5} />
      )}
      <span aria-live="polite" className="mt-3 font-medium">
        {busy ? 'Reading the file…' : label}
      </span>
      <span className="mt-1 text-[13px] text-muted">{hint}</span>
      <input
        type="file"
        accept={accept}
        className="sr-only"
        onChange={({ currentTarget }) => {
          take([...(currentTarget.files ?? [])]);
          // So that the same file can be picked again once it is mended.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
