import { errorCode } from '../store/files.ts';

/** Bookkeeping that a read-only or full disk may prevent. A hook that crashed over it would let the write through. */
export function optional(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!errorCode(error)) throw error;
  }
}
