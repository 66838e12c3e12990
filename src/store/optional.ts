import { errorCode } from './files.ts';

/** A nicety that the system may refuse, such as bookkeeping on a full disk. A hook that crashed over one would let the write through. */
export function optional(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!errorCode(error)) throw error;
  }
}
