import clsx from 'clsx';
import type { ReactNode } from 'react';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
}

interface FigureTableProps<Row> {
  label: string;
  /** The first names the row, and the others hold its figures. */
  columns: Column<Row>[];
  rows: Row[];
  total?: Row;
}

const CELL = 'px-4 py-2.5 print:px-1.5 print:py-1';
const NAME = 'w-1/4 min-w-36 text-left print:min-w-0';

export function FigureTable<Row>({
  label,
  columns,
  rows,
  total,
}: FigureTableProps<Row>): ReactNode {
  const cellsOf = (row: Row): ReactNode =>
    columns.map(({ heading, cell }, index) =>
      index === 0 ? (
        <th key={heading} scope="row" className={clsx(CELL, NAME, 'font-medium')}>
          {cell(row)}
        </th>
      ) : (
        <td key={index} className={clsx(CELL, 'whitespace-nowrap')}>
          {cell(row)}
        </td>
      ),
    );
  return (
    // Focusable, so that the keyboard can scroll it on a narrow screen.
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto card print:overflow-visible print:rounded-none print:border-x-0"
    >
      <table aria-label={label} className="w-full text-right tabular-nums print:text-[11px]">
        <thead className="text-[13px] text-muted print:text-[11px]">
          <tr>
            {columns.map(({ heading }, index) => (
              <th
                key={index}
                scope="col"
                className={clsx(CELL, 'align-bottom font-normal wrap-normal', index === 0 && NAME)}
              >
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} className="break-inside-avoid border-t">
              {cellsOf(row)}
            </tr>
          ))}
          {total && <tr className="border-t border-edge font-medium">{cellsOf(total)}</tr>}
        </tbody>
      </table>
    </div>
  );
}
