'use client';

import clsx from 'clsx';
import { LoaderCircle, Upload } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';

interface FileDropProps {
  label: string;
  hint: string;
  accept: string;
  busy?: boolean;
  onFile: (file: File) => void;
}

/** Takes one file: picked here, or dropped or pasted anywhere on the page. */
export function FileDrop({ label, hint, accept, busy, onFile }: FileDropProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null | undefined): void => {
    if (files?.[0] && !busy) onFile(files[0]);
  };
  const onTransfer = useEffectEvent(take);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function follow(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Or a near miss would make the browser leave the studio for the file.
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onTransfer(event.dataTransfer.files);
    }
    function paste({ clipboardData, target }: ClipboardEvent): void {
      // Cells copied from a spreadsheet come with a picture of themselves.
      if (!(target instanceof HTMLTextAreaElement)) onTransfer(clipboardData?.files);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      document.addEventListener(type, follow, { signal });
    document.addEventListener('paste', paste, { signal });
    return () => listening.abort();
  }, []);

  return (
    <label
      className={clsx(
        'flex cursor-pointer flex-col items-center rounded-xl border border-dashed px-6 py-10 text-center outline-accent transition-colors has-focus-visible:outline-2',
        isOver ? 'border-accent bg-accent/8' : 'border-edge hover:bg-well',
      )}
    >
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
          take(currentTarget.files);
          // So that the same file can be picked again once it is mended.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
