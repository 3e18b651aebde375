'use client';

import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';

/** 16 px on a phone, where smaller text makes the browser zoom in. */
export const CONTROL_CLASS =
  'w-full rounded-lg border border-edge bg-raised px-3 text-base placeholder:text-muted [&[readonly]]:border-transparent [&[readonly]]:bg-well focus-visible:-outline-offset-1 aria-invalid:border-danger sm:text-sm';

/** For a bar of filters, beside small buttons. */
export const COMPACT_CONTROL_CLASS =
  'h-8 min-w-0 rounded-lg border border-edge bg-raised px-2 text-base text-ink shadow-xs focus-visible:-outline-offset-1 sm:text-[13px]';

interface Labelling {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** Shown opposite the label. */
  status?: ReactNode;
}

type Wiring = Pick<ComponentProps<'input'>, 'id' | 'dir' | 'aria-describedby' | 'aria-invalid'>;

function Field({
  label,
  hint,
  error,
  status,
  children,
}: Labelling & { children: (wiring: Wiring) => ReactNode }): ReactNode {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className="grid min-w-0 grid-cols-[minmax(0,1fr)_auto] content-start items-center gap-y-1.5 *:col-span-2">
      <label htmlFor={id} className="col-span-1! justify-self-start font-medium">
        {label}
      </label>
      {children({ id, dir: 'auto', 'aria-describedby': noteId, 'aria-invalid': Boolean(error) })}
      {/* After the control, so that Tab from the field before reaches the control first. */}
      {status && <div className="col-[2]! row-1 flex pl-3">{status}</div>}
      {error ? (
        <p key="error" id={noteId} role="alert" className="text-[13px] text-danger">
          {error}
        </p>
      ) : (
        hint && (
          <p id={noteId} className="text-[13px] text-muted">
            {hint}
          </p>
        )
      )}
    </div>
  );
}

export function Input({
  label,
  hint,
  error,
  status,
  ...props
}: Labelling & ComponentProps<'input'>): ReactNode {
  return (
    <Field {...{ label, hint, error, status }}>
      {(wiring) => (
        <input autoComplete="off" {...wiring} {...props} className={clsx(CONTROL_CLASS, 'h-9')} />
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  error,
  status,
  ...props
}: Labelling & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field {...{ label, hint, error, status }}>
      {(wiring) => (
        <textarea
          rows={4}
          {...wiring}
          {...props}
          className={clsx(
            CONTROL_CLASS,
            'field-sizing-content max-h-80 min-h-22 py-2 leading-relaxed',
          )}
        />
      )}
    </Field>
  );
}

export function Select({
  label,
  hint,
  error,
  status,
  ...props
}: Labelling & ComponentProps<'select'>): ReactNode {
  return (
    <Field {...{ label, hint, error, status }}>
      {(wiring) => (
        <div className="relative">
          <select
            {...wiring}
            {...props}
            className={clsx(CONTROL_CLASS, 'h-9 appearance-none truncate pr-9')}
          />
          <ChevronDown className="pointer-events-none absolute top-2.5 right-3 size-4 text-muted" />
        </div>
      )}
    </Field>
  );
}
