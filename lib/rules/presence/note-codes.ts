// Apart from `cast-notes.ts`, so that a screen which reads the contract loads no rules.
export const CAST_NOTE_CODES = [
  'speaker_not_in_cast',
  'named_not_in_cast',
  'cast_not_in_words',
  'cast_in_doubt',
] as const;

export const isCastNote = ({ code }: { code: string }): boolean =>
  CAST_NOTE_CODES.some((one) => one === code);
