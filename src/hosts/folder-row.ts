import { userFolder } from './home.ts';
import type { HookSettings, Platform, Setup } from './platform.ts';

export const RULE = 'comet-workflow-guard';

/** A host that keeps its skills, rule and hook in one folder, laid out alike in a project and in the user's home. */
export interface FolderRow
  extends Pick<Platform, 'id' | 'name' | 'dialect' | 'trust' | 'alsoReads'>,
    Partial<Pick<Platform, 'basis' | 'traces'>> {
  folder: string;
  /** The user's folder where it has another name, and the variable that moves it. */
  home?: () => ReturnType<typeof userFolder>;
  /** Paths from here on are relative to the folder. */
  rule?: Setup['rule'];
  hook?: HookSettings;
  files?: Setup['files'];
  /** What does not follow that layout. */
  inProject?: Partial<Setup>;
  inHome?: (at: (file?: string) => string) => Partial<Setup>;
}

export const MARKDOWN_RULE = { file: `rules/${RULE}.md` };

export function folderRow({ folder, home, rule, hook, files, inProject, inHome, ...row }: FolderRow): Platform {
  const setup = (at: (file: string) => string): Omit<Setup, 'traces'> => ({
    skills: at('skills'),
    rule: rule && ('file' in rule ? { ...rule, file: at(rule.file) } : { blockIn: at(rule.blockIn) }),
    hookSettings: hook ? [{ ...hook, path: at(hook.path) }] : [],
    files: files && Object.fromEntries(Object.entries(files).map(([file, name]) => [at(file), name])),
  });
  return {
    basis: 'inherited',
    traces: [folder],
    ...setup((file) => `${folder}/${file}`),
    ...row,
    ...inProject,
    global() {
      const at = home?.() ?? userFolder(folder);
      // A host that reads the shared skills in a project reads the user's too.
      const alsoReads = row.alsoReads?.filter((place) => place.endsWith('/skills')).map((place) => userFolder(place)());
      return { traces: [at()], ...setup(at), alsoReads, ...inHome?.(at) };
    },
  };
}
