const ID3_HEADER_BYTES = 10;
const APE_FOOTER_BYTES = 32;

const startsWith = (file: Buffer, at: number, text: string): boolean =>
  file[at] === text.charCodeAt(0) && file.toString('latin1', at, at + text.length) === text;

/** The length of an ID3v2 tag with its header and its footer, from either of them. */
function id3Length(file: Buffer, at: number): number {
  const size = file.subarray(at + 6, at + 10).reduce((sum, byte) => sum * 128 + (byte & 127), 0);
  const hasFooter = ((file[at + 5] ?? 0) & 0x10) !== 0;
  return ID3_HEADER_BYTES * (hasFooter ? 2 : 1) + size;
}

/** The length of the ID3v2 tag that starts here, or zero. */
export function id3LengthAt(file: Buffer, at: number): number {
  return startsWith(file, at, 'ID3') ? id3Length(file, at) : 0;
}

/** Tags come before the sound, sometimes several, with a cover inside and padding behind. */
export function skipLeadingTags(file: Buffer): Buffer {
  let at = 0;
  for (let length; (length = id3LengthAt(file, at)) > 0;) {
    at += length;
    while (file[at] === 0) at++;
  }
  return file.subarray(at);
}

/** ID3v1 and its extension, APE, Lyrics3 or ID3v2. Zero if the file ends in none of them. */
function lastTagLength(file: Buffer): number {
  const hasAt = (fromEnd: number, text: string): boolean =>
    startsWith(file, file.length - fromEnd, text);
  if (hasAt(APE_FOOTER_BYTES, 'APETAGEX')) {
    const hasHeader = file.readInt32LE(file.length - 12) < 0;
    return file.readUInt32LE(file.length - 20) + (hasHeader ? APE_FOOTER_BYTES : 0);
  }
  if (hasAt(9, 'LYRICS200'))
    return 15 + Number(file.toString('latin1', file.length - 15, file.length - 9));
  if (hasAt(ID3_HEADER_BYTES, '3DI\x04')) return id3Length(file, file.length - ID3_HEADER_BYTES);
  if (hasAt(128, 'TAG')) return hasAt(355, 'TAG+') ? 355 : 128;
  return 0;
}

/** Taggers add these to any format, in any order. */
export function skipTrailingTags(file: Buffer): Buffer {
  let rest = file;
  for (let length; (length = lastTagLength(rest)) > 0 && length <= rest.length;)
    rest = rest.subarray(0, rest.length - length);
  return rest;
}
