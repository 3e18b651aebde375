import { ImagePlus } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';

/** Takes files that are pasted, or dropped where nothing else on the page takes them. */
export function PageDrop({
  label,
  onFiles,
}: {
  label: string;
  onFiles: (files: File[]) => void;
}): ReactNode {
  const [isOver, setOver] = useState(false);
  const take = useEffectEvent((event: Event, data: DataTransfer | null) => {
    setOver(false);
    if (event.defaultPrevented || !data?.files.length) return;
    event.preventDefault();
    onFiles([...data.files]);
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function onDragOver(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      setOver(!event.defaultPrevented);
      event.preventDefault();
    }
    function onPaste(event: ClipboardEvent): void {
      // Word processors put a picture of the text beside the text itself.
      const isTyping = event.target instanceof Element && event.target.closest('input, textarea');
      if (!isTyping || !event.clipboardData?.types.includes('text/plain'))
        take(event, event.clipboardData);
    }
    window.addEventListener('dragover', onDragOver, { signal });
    window.addEventListener('dragleave', (event) => event.relatedTarget || setOver(false), {
      signal,
    });
    window.addEventListener('drop', (event) => take(event, event.dataTransfer), { signal });
    window.addEventListener('paste', onPaste, { signal });
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="pointer-events-none fixed inset-2 z-30 grid place-items-center rounded-xl border-2 border-dashed border-accent bg-accent/8">
        <p className="flex items-center gap-2 card px-4 py-3 font-medium shadow-xl">
          <ImagePlus className="size-5 text-accent-ink" /> {label}
        </p>
      </div>
    )
  );
}
