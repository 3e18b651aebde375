import type { ReactNode } from 'react';
import { bodyAndClothes } from '@/lib/rules/costume/body-and-clothes';

/** Shows how a description is divided, so that a creator can reword what was misread. */
export function EverydayClothes({ description }: { description: string }): ReactNode {
  const { body, clothes } = bodyAndClothes(description);
  if (!description.trim()) return null;
  return (
    <section
      aria-label="Everyday clothes"
      className="-mt-2 flex flex-col gap-1.5 text-[13px] leading-5"
    >
      <h2 className="text-sm font-medium">Everyday clothes</h2>
      {clothes.length === 0 ? (
        <p className="text-muted">
          None found, so every outfit keeps the whole description. To mark some, start a sentence
          with “Clothes:”.
        </p>
      ) : (
        <>
          <ul className="flex flex-wrap gap-1.5">
            {[...new Set(clothes)].map((garment) => (
              <li key={garment} className="max-w-full rounded-md bg-well px-2 py-0.5 wrap-anywhere">
                <bdi>{garment}</bdi>
              </li>
            ))}
          </ul>
          <p className="wrap-anywhere text-muted">
            Other outfits leave these out{body ? ', and keep: ' : '.'}
            <bdi className="text-ink">{body}</bdi>
          </p>
        </>
      )}
    </section>
  );
}
