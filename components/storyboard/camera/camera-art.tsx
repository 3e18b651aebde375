import type { ReactNode } from 'react';
import type { CameraTerm } from '@/lib/rules/episodes/camera';
import { TITLE_CARD } from '@/lib/rules/episodes/title-card';

export type CameraOption = CameraTerm | typeof TITLE_CARD;

interface Placed {
  /** Where the middle of the head is. At scale 1 the head is 20 high, and the figure 100. */
  x: number;
  y: number;
  scale: number;
}

function Figure({ x, y, scale, isFromBehind }: Placed & { isFromBehind?: boolean }): ReactNode {
  return (
    <g
      transform={`translate(${x} ${y}) scale(${scale})`}
      className={isFromBehind ? 'fill-neutral-900' : 'fill-neutral-600'}
    >
      <path d="M-3 8h6v4q13 1 14 9l2 28q-2.5 3-5 0l-3-23v24l-1 40h-8l-2-36l-2 36h-8l-1-40v-24l-3 23q-2.5 3-5 0l2-28q1-8 14-9Z" />
      <ellipse rx={9} ry={10} />
      {!isFromBehind && (
        <>
          <path d="M-7.6-1q7-1 10.6-5q1.5 4 4.6 5q0 9.6-7.6 9.8t-7.6-9.8Z" className="fill-white" />
          <circle cx={-3} cy={1.6} r={1} />
          <circle cx={3} cy={1.6} r={1} />
          <path
            d="M-2 5.4q2 1.4 4 0"
            fill="none"
            strokeWidth={0.6}
            className="stroke-neutral-600"
          />
        </>
      )}
    </g>
  );
}

const ground = (y: number): ReactNode => (
  <rect x={-40} y={y} width={160} height={80} className="fill-neutral-400/50" />
);

/** The camera and what it sees, from the side. It points right before it is turned. */
function SideView({
  x,
  y,
  degrees,
  figureX = 60,
}: {
  x: number;
  y: number;
  degrees: number;
  figureX?: number;
}): ReactNode {
  const isAbove = degrees === 90;
  return (
    <>
      {ground(48)}
      <g transform={`translate(${x} ${y}) rotate(${degrees})`} className="fill-accent">
        <path d="M8 0L90-26V26Z" opacity={0.18} />
        <path d="M-7-4.5H4V-1.5L9-4V4L4 1.5V4.5H-7Z" />
      </g>
      <Figure x={figureX} y={isAbove ? 27 : 19} scale={isAbove ? 0.26 : 0.35} />
    </>
  );
}

const PICTURES: Record<CameraOption, ReactNode> = {
  'Extreme wide': (
    <>
      <path d="M0 36L16 15L28 29L44 9L62 31L70 24L80 34V54H0Z" className="fill-neutral-400/35" />
      {ground(38)}
      <Figure x={40} y={36} scale={0.11} />
    </>
  ),
  Wide: (
    <>
      <path
        d="M6 40V22L17 13L28 22V40ZM64 40V31a8 9 0 1 1 3 0V40Z"
        className="fill-neutral-400/70"
      />
      {ground(40)}
      <Figure x={43} y={22} scale={0.27} />
    </>
  ),
  Full: (
    <>
      {ground(44)}
      <Figure x={40} y={8} scale={0.47} />
    </>
  ),
  Medium: <Figure x={40} y={14} scale={0.9} />,
  'Medium close-up': <Figure x={40} y={19} scale={1.35} />,
  'Close-up': <Figure x={40} y={24} scale={2.2} />,
  'Extreme close-up': <Figure x={40} y={19} scale={5.6} />,
  Insert: (
    <g fill="none" strokeWidth={4.5} strokeLinejoin="round" className="stroke-neutral-600">
      <circle cx={23} cy={27} r={9} />
      <path d="M32 27H65V37M56 27V35" />
    </g>
  ),
  [TITLE_CARD]: (
    <>
      <rect width={80} height={54} className="fill-neutral-900" />
      <path d="M20 23H60M28 32H52" strokeWidth={4} strokeLinecap="round" className="stroke-white" />
    </>
  ),
  'Two-shot': (
    <>
      <Figure x={23} y={16} scale={0.85} />
      <Figure x={57} y={16} scale={0.85} />
    </>
  ),
  'Over the shoulder': (
    <>
      <Figure x={54} y={18} scale={0.9} />
      <Figure x={15} y={22} scale={1.7} isFromBehind />
    </>
  ),
  'Point of view': (
    <>
      <Figure x={40} y={22} scale={0.8} />
      <path
        d="M0 0H80V54H0ZM3 27Q40 70 77 27Q40-16 3 27Z"
        fillRule="evenodd"
        className="fill-neutral-900"
      />
    </>
  ),
  'Eye level': <SideView x={15} y={19} degrees={0} />,
  'High angle': <SideView x={20} y={9} degrees={26} />,
  'Low angle': <SideView x={18} y={43} degrees={-26} />,
  Overhead: <SideView x={40} y={9} degrees={90} figureX={40} />,
  'Dutch angle': (
    <g transform="rotate(-20 40 27)">
      {ground(34)}
      <Figure x={40} y={15} scale={0.9} />
    </g>
  ),
};

/** A small drawing of a shot size, a framing or an angle. Inverted it reads badly, so both themes share it. */
export function CameraArt({ term }: { term: CameraOption }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 80 54" className="block w-full bg-neutral-200">
      {PICTURES[term]}
    </svg>
  );
}
