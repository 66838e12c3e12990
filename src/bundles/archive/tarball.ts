import { gzipSync } from 'fflate';
import { packTar, unpackTar } from 'modern-tar';

// The only importer of these libraries. The build keeps it in a file of its own, out of every command's start-up.

interface Member {
  name: string;
  mode: number;
  bytes: Uint8Array;
}

/** npm's own date for the files of a package. Some tools take zero for no date. */
const MTIME = new Date('1985-10-26T08:15:00Z');

/** It compresses in JavaScript, because zlib's output depends on its version and on the processor. */
async function pack(members: Member[]): Promise<Uint8Array> {
  const entries = members.map(({ name, mode, bytes }) => ({
    header: { name, mode, size: bytes.length, mtime: MTIME, uid: 0, gid: 0, type: 'file' as const },
    body: bytes,
  }));
  return gzipSync(await packTar(entries), { level: 9, mtime: 0 });
}

/** Null when there are more than `most` entries, which it stops reading at. */
async function unpack(
  tar: Uint8Array,
  most: number,
): Promise<{ name: string; type: string; bytes: Uint8Array }[] | null> {
  let count = 0;
  const filter = (): boolean => {
    if (++count > most) throw new RangeError('too many entries');
    return true;
  };
  try {
    return (await unpackTar(tar, { strict: true, filter })).map(({ header, data }) => ({
      name: header.name,
      type: header.type ?? 'file',
      bytes: data ?? new Uint8Array(),
    }));
  } catch (error) {
    if (count > most) return null;
    throw error;
  }
}

export const tarball = () => ({ pack, unpack });
