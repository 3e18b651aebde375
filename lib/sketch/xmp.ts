const SUBJECT = /sketch:subject="([A-Za-z0-9+/=]{1,32000})"/;

/** The only metadata that the studio writes: what a sketch shows, in base64. */
export function sketchXmp(subject: string): string {
  return (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">' +
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
    `<rdf:Description xmlns:sketch="urn:flow-studio:sketch:1" sketch:subject="${subject}"/>` +
    '</rdf:RDF></x:xmpmeta>'
  );
}

export function sketchSubjectIn(xmp: Buffer | undefined): string | undefined {
  return xmp && SUBJECT.exec(xmp.toString('latin1'))?.[1];
}
