import type { Place } from '@/lib/flows/versions/list-versions.contract';
import type { LeftEdit } from '@/lib/flows/versions/restore-version.contract';
import { isolate } from './format';

const FIELD_LABELS: Record<string, string> = {
  visualDescription: 'Description',
  referenceImageUri: 'Kept picture',
  turnaroundImageUri: 'Turnaround',
  expressionsImageUri: 'Expressions',
  sourceImageUris: 'Source pictures',
  frameUri: 'Kept frame',
  layoutUri: 'Layout',
  audioUri: 'Sound track',
  durationMs: 'Duration',
  prompt: 'Direction',
  removed: 'Deleted',
  leaveOut: 'Left out',
  styleImageUri: 'Style reference',
  styleSourceImageUris: 'Style sources',
};

/** Most fields read well as they are named: `visualStyle` is "Visual style". */
export function fieldLabel(field: string): string {
  const words = field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return FIELD_LABELS[field] ?? words.replace(/^./, (first) => first.toUpperCase());
}

export function placeName({ name, ownerName }: Place): string {
  return ownerName ? `${isolate(ownerName)} › ${isolate(name)}` : isolate(name);
}

export function leftSentence({ field, reason, ...place }: LeftEdit): string {
  const name = placeName(place);
  const owner = place.kind === 'series' ? 'the series' : name;
  const what = field ? `“${fieldLabel(field)}” of ${owner}` : name;
  switch (reason) {
    case 'changed':
      return `${what} stays as it is, because it has been changed since.`;
    case 'locked':
      return `${what} stays as it is, because it has been locked since.`;
    case 'removed':
      return `${name} is not back, because of a later removal.`;
    case 'name_taken':
      return `${name} goes by that name, because the earlier one has been taken since.`;
  }
}
