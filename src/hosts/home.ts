/** The user's home folder. node:os is loaded only here and now, since every command loads the platforms. */
export function homeFolder(): string {
  return process.getBuiltinModule('node:os').homedir();
}
