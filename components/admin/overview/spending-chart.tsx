import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { formatNumber } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { Swatch } from './spending-ranking';
import type { Period, SpendingView } from './spending-view';

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };

/**
 * The chart is for sighted mouse users. `SpendingTable` has the same figures and links for
 * everyone.
 */
export function SpendingChart({ view }: { view: SpendingView }): ReactNode {
  const router = useRouter();
  return (
    <div
      role="img"
      aria-label={`${view.title}. The table below has the figures.`}
      className="h-72 p-4 **:outline-none md:h-88"
    >
      <ResponsiveContainer>
        <BarChart
          data={view.periods}
          stackOffset="sign"
          accessibilityLayer={false}
          barCategoryGap="14%"
        >
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis {...AXIS} dataKey="tick" minTickGap={28} />
          <YAxis {...AXIS} width="auto" allowDecimals={false} tickFormatter={formatNumber} />
          <Tooltip
            isAnimationActive={false}
            cursor={{ fill: 'var(--well)' }}
            content={({ payload }) => <PeriodCard view={view} period={payload[0]?.payload} />}
          />
          {view.layers.map(({ colour, byPeriod, filters }, rank) => (
            <Bar
              key={rank}
              dataKey={({ index }: Period) => byPeriod[index]}
              stackId="credits"
              fill={colour}
              stroke="var(--raised)"
              maxBarSize={56}
              cursor="pointer"
              isAnimationActive={false}
              onClick={({ payload }) =>
                router.push(paths.ledger({ ...filters, ...(payload as Period).days }))
              }
            />
          ))}
        </BarChart>
      </ResponsiveContainer>
    </div>
  );
}

function PeriodCard({ view, period }: { view: SpendingView; period?: Period }): ReactNode {
  if (!period) return null;
  const { index, label } = period;
  return (
    <div className="flex w-56 flex-col gap-1 card p-3 text-[13px] tabular-nums shadow-xl">
      <p className="flex justify-between font-medium">
        {label} <span>{formatNumber(view.total.byPeriod[index] ?? 0)}</span>
      </p>
      {view.layers
        .filter(({ byPeriod }) => byPeriod[index])
        .map((layer) => (
          <p key={layer.colour} className="flex items-center gap-2">
            <Swatch colour={layer.colour} />
            <bdi className="flex-1 truncate text-muted">{layer.label}</bdi>
            {formatNumber(layer.byPeriod[index] ?? 0)}
          </p>
        ))}
    </div>
  );
}
