import { CONNECTION_SCOPES, type ConnectionScope } from './consent.contract';

/** The studio's own among the words of a `scope` parameter. */
export function scopesIn(parameter: unknown): ConnectionScope[] {
  const words = String(parameter).split(' ');
  return CONNECTION_SCOPES.filter((scope) => words.includes(scope));
}
