const NAME = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

/** Whether a change or capability may be called this. Such a name is safe in paths, shells and git refs. */
export function isName(name: string): boolean {
  return name.length <= 100 && NAME.test(name);
}
