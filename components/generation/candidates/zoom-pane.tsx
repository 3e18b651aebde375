import { useEffect, type ReactNode } from 'react';
import { TransformComponent, TransformWrapper } from 'react-zoom-pan-pinch';
import { Picture } from '@/components/ui/picture';
import type { LinkedZoom } from './use-linked-zoom';

const FILL = { width: '100%', height: '100%' };

interface ZoomPaneProps {
  name: 'pinned' | 'shown';
  zoom: LinkedZoom;
  uri: string;
  label: string;
  isLabelled: boolean;
}

/** The zoom stays while the picture changes, so one detail can be checked in each. */
export function ZoomPane({ name, zoom, uri, label, isLabelled }: ZoomPaneProps): ReactNode {
  useEffect(() => () => zoom.leave(name), [zoom, name]);
  return (
    <figure className="relative min-h-0 min-w-0 flex-1 cursor-grab">
      <TransformWrapper
        maxScale={12}
        disablePadding
        doubleClick={{ mode: 'toggle', step: 1.5 }}
        onInit={(pane) => zoom.join(name, pane)}
        onTransform={(pane) => zoom.lead(pane)}
      >
        <TransformComponent wrapperStyle={{ ...FILL, position: 'absolute' }} contentStyle={FILL}>
          <Picture key={uri} uri={uri} alt={label} className="size-full" />
        </TransformComponent>
      </TransformWrapper>
      {isLabelled && (
        <figcaption className="absolute top-2 left-2 rounded-md border bg-raised px-2 py-1 text-[13px] font-medium">
          {label}
        </figcaption>
      )}
    </figure>
  );
}
