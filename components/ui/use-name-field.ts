import { useState, type ComponentProps } from 'react';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';
import { findByName } from '@/lib/rules/names';
import type { Input } from './field';

interface NameField {
  props: Omit<ComponentProps<typeof Input>, 'label'>;
  /** Says under the field why a name will not do. */
  accepts: (name: string) => boolean;
}

export function useNameField(taken: readonly { name: string }[]): NameField {
  const [error, setError] = useState<string>();
  return {
    props: { name: 'name', maxLength: MAX_NAME_LENGTH, error, onChange: () => setError(undefined) },
    accepts(name) {
      const clash = findByName(taken, name) && 'That name is taken. Choose another.';
      const problem = name ? clash : 'Enter a name.';
      setError(problem);
      return !problem;
    },
  };
}
