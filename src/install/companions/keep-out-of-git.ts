import fs from 'node:fs';
import path from 'node:path';
import { plainText, withAppended } from '../../documents/line-ends.ts';
import { confined, readFile } from '../../store/files.ts';
import { tryGit } from '../../store/git.ts';

/**
 * Has git ignore a folder at the project's top, which keeps it out of commits and of every change's scope. The
 * repository's own list serves, so that no file of the user's changes. A folder that the project tracks stays tracked.
 */
export async function keepOutOfGit(root: string, folder: string): Promise<void> {
  const git = (...args: string[]) => tryGit({ cwd: root }, args);
  const located = await git('rev-parse', '--git-path', 'info/exclude', '--show-prefix');
  if ((await git('check-ignore', '--quiet', `${folder}/`)).code === 0) return;
  if ((await git('ls-files', '--', folder)).stdout) return;
  const [exclude = '', prefix = ''] = located.stdout.split('\n');
  const list = located.code === 0 ? path.resolve(root, exclude) : confined(root, '.gitignore');
  const line = `/${prefix.replace(/[[\]*?\\]/g, '\\$&')}${folder}/`;
  const text = readFile(root, list) ?? '';
  if (plainText(text).split('\n').includes(line)) return;
  fs.mkdirSync(path.dirname(list), { recursive: true });
  fs.appendFileSync(list, withAppended(text, `${line}\n`).slice(text.length));
}
