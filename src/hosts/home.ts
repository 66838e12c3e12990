import path from 'node:path';

/** The user's home folder. node:os is loaded only here and now, since every command loads the platforms. */
export function homeFolder(): string {
  return process.getBuiltinModule('node:os').homedir();
}

/** Makes absolute paths in a host's own folder: the one that `variable` names, or else `usual` in the user's home. */
export function userFolder(usual: string, variable?: string): (file?: string) => string {
  const named = variable && process.env[variable]?.trim().replace(/^~(?=$|[/\\])/, homeFolder);
  const folder = named || path.join(homeFolder(), usual);
  return (file = '') => path.resolve(folder, file).replaceAll(path.sep, '/');
}

/** The same for a host that keeps its folder where the XDG specification says, on every system. */
export function configFolder(name: string): (file?: string) => string {
  const at = userFolder('.config', 'XDG_CONFIG_HOME');
  return (file = '') => at(`${name}/${file}`);
}

/** The user's skills that most hosts read. */
export const sharedSkills = (): string => userFolder('.agents')('skills');
