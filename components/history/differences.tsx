import { Fragment, type ReactNode } from 'react';
import { fieldLabel, placeName } from '@/lib/client/history-words';
import type { Difference } from '@/lib/flows/versions/list-versions.contract';
import { FieldChange } from './field-change';

const VERBS = { added: 'Added', removed: 'Removed', edited: 'Edited', moved: 'Moved' };

/** As "Shot 2.3" and "A scene" do. */
function namesItsKind({ kind, name }: Difference): boolean {
  return /^(?:A )?(shot|scene)(?: [\d.]+)?$/i.exec(name)?.[1]?.toLowerCase() === kind;
}

export function Differences({ differences }: { differences: Difference[] }): ReactNode {
  if (differences.length === 0) return <p className="text-muted">Changed, and changed back.</p>;
  return (
    <ul className="flex flex-col gap-3">
      {differences.map((difference) => {
        const { change, kind, id, fields } = difference;
        return (
          <li key={`${change} ${id}`}>
            <p>
              <span className="text-muted">
                {VERBS[change]} {kind === 'series' ? 'the' : !namesItsKind(difference) && kind}
              </span>{' '}
              <span className="font-medium">
                {kind === 'series' ? 'settings' : placeName(difference)}
              </span>
            </p>
            {fields.length > 0 && (
              <dl className="mt-1 grid grid-cols-1 gap-x-4 gap-y-1 text-[13px] leading-5 sm:grid-cols-[8rem_minmax(0,1fr)] sm:ps-4">
                {fields.map((field) => (
                  <Fragment key={field.field}>
                    <dt className="text-muted">{fieldLabel(field.field)}</dt>
                    <dd>
                      <FieldChange {...field} />
                    </dd>
                  </Fragment>
                ))}
              </dl>
            )}
          </li>
        );
      })}
    </ul>
  );
}
