import picomatch from 'picomatch';
import type { MessageId } from '../../../content/index.ts';
import { literalPattern } from '../../documents/literal-pattern.ts';
import type { Message } from '../../engine/finding.ts';
import type { WriteRule } from '../../engine/workflow.ts';
import { SCRATCH } from '../../guard/neutral.ts';
import type { Rule } from '../../guard/policy.ts';
import { installedFiles, installedGlobs, installedPlatforms } from '../../hosts/installed.ts';
import { ANY_NAME, literalGlob, withContents } from '../../store/globs.ts';
import type { Project } from '../../store/project.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';

// The path rules that a policy is put together from.

const EVERYTHING: Rule['pattern'] = ['', ''];

/** A glob's first folder or file, when that is a plain name and the glob has no alternative to it. */
const LITERAL_START = /^(\.?\w[\w.-]*)(?:\/[^|]*)?$/;

/** A plain path, perhaps with all that is in it. */
const PLAIN = /^(\.?\w[\w.-]*(?:\/\.?\w[\w.-]*)*)(\/\*\*)?$/;

/** Most globs are plain, and picomatch would make of each a pattern that is slow to make, to read and to compile. */
function sourceOf(glob: string): string {
  const [, path, contents] = glob.match(PLAIN) ?? [];
  if (!path) return picomatch.makeRe(glob, ANY_NAME).source;
  return `^${literalPattern(path)}${contents ? '(?:/|$)' : '$'}`;
}

export function patternOf(globs: readonly string[], startsLike = globs): Rule['pattern'] {
  const sources = globs.map(sourceOf);
  const starts = startsLike.map((glob) => glob.match(LITERAL_START)?.[1]?.toLowerCase() ?? '');
  return [sources.join('|') || '(?!)', process.platform === 'linux' ? 's' : 'si', [...new Set(starts)]];
}

export function closedSource(reason: string): Rule {
  return { pattern: EVERYTHING, effect: 'deny', reason, sourceOnly: true };
}

export function sourceRules(
  source: WriteRule | undefined,
  text: (id: MessageId, params: Message['params']) => string,
): Rule[] {
  const effect = source?.reopens ? 'reopen' : 'allow';
  if (!source?.only) return [{ pattern: EVERYTHING, effect, sourceOnly: true }];
  const paths = source.only.join(', ');
  return [
    { pattern: patternOf(withContents(source.only)), effect, sourceOnly: true },
    closedSource(text(paths ? 'deny-outside-paths' : 'deny-no-paths', { paths })),
  ];
}

/** What stays closed in every phase. These come first, so that no allowed path can open them. */
export function ownRules({ root, config }: Project, text: (id: MessageId) => string): Rule[] {
  const layouts = WORKFLOWS.map((workflow) => workflow.layout(config));
  const deny = (globs: string[], id: MessageId): Rule => ({
    pattern: patternOf(withContents(globs)),
    effect: 'deny',
    reason: text(id),
  });
  return [
    deny(
      layouts.flatMap(({ specs }) => (specs ? literalGlob(specs) : [])),
      'deny-canonical',
    ),
    deny(layouts.flatMap(({ owned }) => owned).map(literalGlob), 'deny-other-change'),
    { pattern: setUpPattern(root), effect: 'deny', reason: text('deny-setup') },
  ];
}

/** Its globs join many folders in braces, so the ways that a match can start are taken from the files. */
function setUpPattern(root: string): Rule['pattern'] {
  const platforms = installedPlatforms(root);
  return patternOf(['.comet/**', ...installedGlobs(platforms)], installedFiles(platforms));
}

export function freeRules({ config }: Project, guardsDocuments = false): Rule[] {
  const allowed: Rule = {
    pattern: patternOf(withContents([...config.hook.allow_paths, ...SCRATCH, '.git'])),
    effect: 'allow',
  };
  return config.native.document_writes === 'allow' && !guardsDocuments
    ? [allowed, { pattern: 'neutral', effect: 'allow' }]
    : [allowed];
}
