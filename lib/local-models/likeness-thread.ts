// The entry of the thread that `LikenessRunner` starts.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LIKENESS_MODEL } from './likeness/manifest';
import { loadLikeness, type Likeness, type Reference } from './likeness/measure-picture';

export interface LikenessTask {
  /** It holds the model, already checked. */
  folder: string;
  picture: Uint8Array;
  references: Reference[];
}

let loaded: ReturnType<typeof loadLikeness> | undefined;

export default async function run(task: LikenessTask): Promise<Likeness[]> {
  loaded ??= readFile(join(task.folder, LIKENESS_MODEL.file)).then(loadLikeness);
  const measure = await loaded;
  return measure(task.picture, task.references);
}
