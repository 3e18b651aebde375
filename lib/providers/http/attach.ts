import { Blob } from 'node:buffer';
import type { FormData } from 'undici';
import type { Picture } from '../provider';

/** Adds a picture to a form, as a file whose name ends as its type does. */
export function attach(form: FormData, field: string, name: string, picture: Picture): void {
  const { bytes, mimeType: type } = picture;
  form.append(field, new Blob([bytes], { type }), `${name}.${type.replace('image/', '')}`);
}
