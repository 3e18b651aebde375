import sharp from 'sharp';
import { subjectSchema, type Subject } from './subject';

const EMBEDDED = /sketch:subject="([A-Za-z0-9+/=]{1,32000})"/;

export function subjectToXmp(subject: Subject): string {
  const encoded = Buffer.from(JSON.stringify(subject)).toString('base64');
  return (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">' +
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
    `<rdf:Description xmlns:sketch="urn:flow-studio:sketch:1" sketch:subject="${encoded}"/>` +
    '</rdf:RDF></x:xmpmeta>'
  );
}

/** Null for anything but an intact sketch: most references are other people's pictures. */
export async function readSubject(image: Buffer): Promise<Subject | null> {
  try {
    const { xmp } = await sharp(image).metadata();
    const encoded = xmp && EMBEDDED.exec(xmp.toString('latin1'))?.[1];
    if (!encoded) return null;
    return subjectSchema.parse(JSON.parse(Buffer.from(encoded, 'base64').toString()));
  } catch {
    return null;
  }
}
