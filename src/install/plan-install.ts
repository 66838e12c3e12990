import path from 'node:path';
import { type Language, readContent, say } from '../../content/index.ts';
import { textHash } from '../engine/digest.ts';
import { type Finding, isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { VERIFIER_AGENT } from '../guard/events.ts';
import type { Platform } from '../hosts/platform.ts';
import { localIgnoreFile } from '../hosts/platforms.ts';
import { readDocument } from '../store/documents.ts';
import { CONFIG, RUNTIME, SELECTION } from '../store/paths.ts';
import type { Write } from '../store/transaction.ts';
import type { HookCommand } from './hook-command.ts';
import { isUnedited, OWNED, readOwned } from './owned.ts';
import { registerHook } from './register-hook.ts';

/** Each skill, with what it adds to `comet new`. Without a workflow, the config's default decides. */
const SKILLS = { comet: '', 'comet-native': ' --workflow native' };

export interface InstallPlan {
  /** Only files that would change. */
  writes: Write[];
  /** Every file that was read, as it was. */
  expects: Map<string, string | null>;
  findings: Finding[];
}

interface Choices {
  platforms: Platform[];
  language: Language;
  config: string;
  hook: HookCommand;
}

/** Works out all that an installation would write. One file that cannot be read stops all of it. */
export function planInstall(root: string, { platforms, language, config, hook }: Choices): InstallPlan | Refusal {
  const plan: InstallPlan = { writes: [], expects: new Map(), findings: [] };
  const problems: Finding[] = [];
  const owned = readOwned(root);
  const revise = (file: string, next: (current: string | null) => string | Refusal): void => {
    const current = readDocument(root, file);
    const text = isRefusal(current) ? current : next(current);
    if (isRefusal(text)) problems.push(...text.findings);
    else if (text !== current) plan.writes.push({ path: file, text });
    if (!isRefusal(current)) plan.expects.set(file, current);
  };
  const own = ({ path: file, text }: Write): void =>
    revise(file, (current) => {
      const isSame = current !== null && textHash(current) === textHash(text);
      if (current !== null && !isSame && !isUnedited(owned, file, current)) {
        plan.findings.push({ id: 'file-kept', path: file });
        return current;
      }
      owned.files[file] = textHash(text);
      return isSame ? current : text;
    });
  const share = (file: string, next: (current: string | null) => string | Refusal): void => {
    revise(file, next);
    if (!owned.entries.includes(file)) owned.entries.push(file);
  };

  revise(CONFIG, () => config);
  share('.comet/.gitignore', withLines([`${path.basename(RUNTIME)}/`, path.basename(SELECTION)]));
  for (const platform of platforms) {
    for (const file of platformFiles(platform, language)) own(file);
    // Committed settings reach clones and worktrees. Local ones still apply when the agent starts in a subfolder.
    const { shared, local, events } = platform.hook;
    for (const file of hook.portable ? [shared, local] : [local]) {
      share(file, (current) => registerHook(file, current, events, hook.local(platform.id)));
    }
    share(localIgnoreFile(platform), withLines([path.basename(local)]));
  }
  owned.platforms = [...new Set([...owned.platforms, ...platforms.map(({ id }) => id)])];
  const record = `${JSON.stringify(owned, null, 2)}\n`;
  revise(OWNED, (current) => (current !== null && textHash(current) === textHash(record) ? current : record));
  return problems.length ? refuse('gate', ...problems) : plan;
}

function withLines(lines: string[]): (current: string | null) => string {
  return (current) => {
    const present = current?.split(/\r?\n/) ?? [];
    const missing = lines.filter((line) => !present.includes(line)).map((line) => `${line}\n`);
    return (current ?? '') + (missing.length && present.at(-1) ? '\n' : '') + missing.join('');
  };
}

function platformFiles({ skills, rule, verifierAgent }: Platform, language: Language): Write[] {
  const withFrontMatter = (fields: Record<string, string>, body: string): string =>
    `---\n${Object.entries(fields)
      .map(([key, value]) => `${key}: ${value}\n`)
      .join('')}---\n${body}`;
  const description = say(language, { id: 'describe-verifier' });
  return [
    ...Object.entries(SKILLS).map(([name, workflow]) => ({
      path: `${skills}/${name}/SKILL.md`,
      text: withFrontMatter(
        { name, description: say(language, { id: `describe-${name as keyof typeof SKILLS}` }) },
        readContent(language, 'skill.md').replace('{workflow}', workflow),
      ),
    })),
    { path: rule, text: readContent(language, 'rule.md') },
    {
      path: verifierAgent.path,
      text: withFrontMatter(
        { name: VERIFIER_AGENT, description, ...verifierAgent.frontMatter },
        readContent(language, 'verifier-agent.md'),
      ),
    },
  ];
}
