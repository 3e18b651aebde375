import type { Metadata } from 'sharp';

/** EXIF's pointer to its GPS block, in either byte order. */
const EXIF_GPS = /\x88\x25\0[\x04\x0d]\0\0\0\x01|\x25\x88[\x04\x0d]\0\x01\0\0\0/;
const XMP_PLACE = /GPS(Latitude|Longitude|Coordinates)|photoshop:City|Iptc4xmp\w+:Location/i;
/** The clip inside a phone's motion photo, and the blocks that ImageMagick packs into a PNG. */
const UNREAD_BLOCK = /ftyp(mp4\d|isom|qt  )|Raw profile type/;
/** IPTC's city, district and province. */
const IPTC_PLACE = /\x1c\x02[\x5a\x5c\x5f]/;

export function xmpNamesPlace(xmp: string): boolean {
  return XMP_PLACE.test(xmp);
}

/** Searches the whole file, since a photo may hold further pictures with metadata of their own. */
export function mayHoldLocation(bytes: Buffer, { xmp, iptc }: Metadata): boolean {
  const file = bytes.toString('latin1');
  // XMP behind a PNG's pixels is not read, and may be compressed.
  if (xmp ? xmpNamesPlace(xmp.toString()) : file.includes('XML:com.adobe.xmp\0\x01')) return true;
  return (
    [EXIF_GPS, XMP_PLACE, UNREAD_BLOCK].some((sign) => sign.test(file)) ||
    IPTC_PLACE.test(iptc?.toString('latin1') ?? '')
  );
}
