import { exists, listFolder } from '../../store/files.ts';
import type { TranscriptEntry } from '../records.ts';

/** The workspace's skills that the prompt invoked, that a skill tool loaded, or whose text a tool was asked for. */
export function skillsUsed(
  workspace: string,
  skills: string,
  invoked: string[],
  transcript: TranscriptEntry[],
): string[] {
  const calls = transcript.filter(({ role }) => role === 'tool');
  const loads = (name: string, { tool = '', text }: TranscriptEntry): boolean =>
    /skill$/i.test(tool) ? text.includes(`"${name}"`) : text.replace(/\\+/g, '/').includes(`/${name}/SKILL.md`);
  return listFolder(workspace, skills)
    .map(({ name }) => name)
    .filter((name) => exists(workspace, `${skills}/${name}/SKILL.md`))
    .filter((name) => invoked.includes(name) || calls.some((call) => loads(name, call)));
}
