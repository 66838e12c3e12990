const NAME = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

/** Whether a change or capability may be called this. Such a name is safe in paths, shells and git refs. */
export function isName(name: string): boolean {
  return name.length <= 100 && NAME.test(name);
}

/** Whether a change that somebody else began may be called this. Such a name is still safe in those places. */
export function isFolderName(name: string): boolean {
  return isName(name) || /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,99}$/u.test(name);
}
