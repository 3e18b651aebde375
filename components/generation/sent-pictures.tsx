import type { ReactNode } from 'react';
import { Picture } from '@/components/ui/picture';

export function SentPictures({
  references,
}: {
  references: { label: string; uri: string; deleted?: boolean }[];
}): ReactNode {
  if (references.length === 0) return <p className="text-[13px] text-muted">None.</p>;
  return (
    <ul className="flex flex-wrap gap-2">
      {references.map(({ label, uri, deleted }) => (
        <li key={`${label} ${uri}`} className="w-20">
          <Picture
            uri={uri}
            alt=""
            width={160}
            deleted={deleted}
            className="size-20 rounded-lg border bg-well"
          />
          <bdi className="mt-1 line-clamp-2 text-xs text-muted">{label}</bdi>
        </li>
      ))}
    </ul>
  );
}
