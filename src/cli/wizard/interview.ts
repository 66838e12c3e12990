import { type Language, type MessageId, say } from '../../../content/index.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { Platform } from '../../hosts/platform.ts';
import { PLATFORMS, platformsNamed } from '../../hosts/platforms.ts';
import { COMPANION_IDS, COMPANIONS, type CompanionId } from '../../install/companions/add-companions.ts';
import type { InitOptions } from '../../install/options.ts';
import { pathsIn, type Site, toolsIn, workflowsIn } from '../../install/rivals/survey.ts';
import type { Check, Config } from '../../store/config.ts';
import { errorCode } from '../../store/files.ts';
import { type Choice, cancellation, type Prompter } from './prompter.ts';

/** What flags have said so far, or all that the user wants. */
export interface Wishes {
  options: InitOptions;
  companions?: CompanionId[];
  /** `--codegraph`, which answers for that companion alone. */
  codegraph?: boolean;
  replace: boolean;
}

/** What the questions need to know of the place. */
export interface Setting {
  /** The project's own, whose settings are the user's and are not asked again. */
  config: Config | null;
  platforms: string[];
  checks(workflows: string[]): Check[];
  rivals(platforms: string[]): Site[];
}

type Runner = Config['verifier']['runner'];
const WORKFLOWS = ['native', 'classic', 'flow'] as const;
const MOST_PATHS = 12;

/** Asks whatever no flag has answered. Null when the user breaks off, which is free, since nothing is written here. */
export async function interview(prompter: Prompter, given: Wishes, setting: Setting): Promise<Wishes | null> {
  const wishes = { ...given, options: { ...given.options } };
  const end = (id: MessageId): void => prompter.end(say(languageFor(wishes.options, setting), { id }));
  try {
    await fillIn(prompter, wishes, setting);
  } catch (error) {
    if (errorCode(error) !== 'ECANCELED') throw error;
    end('wizard-cancelled');
    return null;
  }
  end('wizard-end');
  return wishes;
}

function languageFor({ language, fallbackLanguage }: InitOptions, { config }: Setting): Language {
  return (config ? undefined : language) ?? fallbackLanguage;
}

async function fillIn(prompter: Prompter, wishes: Wishes, setting: Setting): Promise<void> {
  const { config } = setting;
  const { options } = wishes;
  const isProject = options.scope !== 'global';
  let ask = askerFor(prompter, languageFor(options, setting));
  prompter.begin(ask.text(message('wizard-title')));

  if (!config) {
    const languages: Choice<Language>[] = [
      { value: 'en', label: 'English' },
      { value: 'zh-CN', label: '简体中文' },
    ];
    options.language ??= await ask.one(message('wizard-language'), languages, options.fallbackLanguage);
    ask = askerFor(prompter, options.language);
  }

  options.platforms ??= await ask.some('wizard-platforms', platformChoices(ask, setting.platforms), setting.platforms);

  // Asked early, since a no ends it all.
  const sites = setting.rivals(options.platforms);
  if (sites.length && !wishes.replace) await consent(prompter, ask, sites);
  wishes.replace ||= sites.length > 0;

  const enabled = config ? (config.workflows ?? [config.default_workflow]) : [];
  const inUse = [...new Set([...enabled, ...(workflowsIn(sites) ?? [])])];
  options.workflows ??= await ask.some(
    'wizard-workflows',
    WORKFLOWS.map((id): Choice<string> => ask.choice(id, `wizard-${id}`, `wizard-${id}-hint`)),
    inUse.length ? inUse : ['native'],
  );
  const { workflows, platforms } = options;

  const found =
    isProject && !options.checks && !config?.checks.length ? setting.checks([...enabled, ...workflows]) : [];
  if (found.length) {
    const choices = found.map(({ id, run }) => ({ value: id, label: `${id}: ${run}` }));
    const kept = await ask.many(
      'wizard-checks',
      choices,
      choices.map(({ value }) => value),
    );
    options.checks = found.filter(({ id }) => kept.includes(id));
  }

  if (isProject && !config) {
    const hosts = PLATFORMS.filter(({ id }) => platforms.includes(id));
    options.verifier ??= await ask.one(message('wizard-verifier'), verifierChoices(ask, hosts), 'auto');
  }

  if (isProject) wishes.companions ??= await askCompanions(ask, workflows, wishes.codegraph);
}

type Asker = ReturnType<typeof askerFor>;

function askerFor(prompter: Prompter, language: Language) {
  const text = (each: Message): string => say(language, each);
  const help = (kind: 'one' | 'many') => ({
    keys: text(message(`wizard-keys-${kind}`)),
    numbers: text(message(`wizard-numbers-${kind}`)),
  });
  const many = <Value extends string>(id: MessageId, choices: Choice<Value>[], chosen: Value[]): Promise<Value[]> =>
    prompter.many({ text: text(message(id, { count: choices.length })), choices, chosen, help: help('many') });
  return {
    text,
    many,
    one: <Value extends string>(question: Message, choices: Choice<Value>[], chosen: Value): Promise<Value> =>
      prompter.one({ text: text(question), choices, chosen: [chosen], help: help('one') }),
    /** At least one. */
    async some<Value extends string>(id: MessageId, choices: Choice<Value>[], chosen: Value[]): Promise<Value[]> {
      for (;;) {
        const answer = await many(id, choices, chosen);
        if (answer.length) return answer;
        prompter.note(text(message('wizard-at-least-one')), []);
      }
    },
    choice: <Value extends string>(value: Value, label: MessageId, hint: MessageId): Choice<Value> => ({
      value,
      label: text(message(label)),
      hint: text(message(hint)),
    }),
  };
}

/** Those in use come first, then those that Comet has been run in, then the rest by name. */
function platformChoices(ask: Asker, inUse: string[]): Choice<string>[] {
  const rank = ({ id, basis }: Platform): number => (inUse.includes(id) ? 0 : basis === 'run' ? 1 : 2);
  return platformsNamed([...PLATFORMS.map(({ id }) => id), ...inUse])
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en'))
    .map(({ id, name, dialect }) => ({
      value: id,
      label: name,
      ...(!dialect && { hint: ask.text(message('wizard-no-hook')) }),
    }));
}

function verifierChoices(ask: Asker, hosts: Platform[]): Choice<Runner>[] {
  return [
    ask.choice('auto', 'wizard-auto', 'wizard-auto-hint'),
    ask.choice('subagent', 'wizard-subagent', 'wizard-subagent-hint'),
    ...hosts
      .filter(({ headless }) => headless)
      .map(({ id, name }) => ({ value: id as Runner, label: ask.text(message('wizard-always', { name })) })),
  ];
}

async function consent(prompter: Prompter, ask: Asker, sites: Site[]): Promise<void> {
  const tools = toolsIn(sites);
  const paths = pathsIn(sites);
  // What lies outside the project comes last, and is never cut.
  const inProject = pathsIn(sites.filter(({ name }) => name === 'project')).length;
  if (inProject > MOST_PATHS) paths.splice(MOST_PATHS, inProject - MOST_PATHS, `… +${inProject - MOST_PATHS}`);
  const isShared = sites.some(({ name }) => name !== 'project');
  prompter.note(ask.text(message('wizard-rival', { tools })), [
    ...paths,
    ...(isShared ? [ask.text(message('rival-shared', { tools }))] : []),
  ]);
  const choices = [
    ask.choice('replace', 'wizard-replace-yes', 'wizard-replace-yes-hint'),
    ask.choice('stop', 'wizard-replace-no', 'wizard-replace-no-hint'),
  ];
  if ((await ask.one(message('wizard-replace', { tools }), choices, 'stop')) === 'stop') throw cancellation();
}

async function askCompanions(ask: Asker, workflows: string[], codegraph: boolean | undefined): Promise<CompanionId[]> {
  const offered = COMPANION_IDS.filter(
    (id) =>
      COMPANIONS[id].workflows.some((workflow) => workflows.includes(workflow)) &&
      (id !== 'codegraph' || codegraph === undefined),
  );
  const choices = offered.map((id) => ({
    value: id,
    label: COMPANIONS[id].name,
    hint: ask.text(message(`wizard-${id}-hint`)),
  }));
  return offered.length ? ask.many('wizard-companions', choices, offered) : [];
}
