import path from 'node:path';

/** SVG is not here, because it can hold scripts. */
const TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.avif', 'image/avif'],
]);

/** The media type of a file that a browser may be told to show. */
export const bitmapType = (file: string): string | undefined => TYPES.get(path.extname(file).toLowerCase());
