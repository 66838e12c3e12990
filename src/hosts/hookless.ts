import { type FolderRow, folderRow, MARKDOWN_RULE } from './folder-row.ts';
import { configFolder, userFolder } from './home.ts';
import type { Platform } from './platform.ts';

const rule = MARKDOWN_RULE;
const alsoReads = ['.agents/skills'];
/** The project's file is at its top, and the user's is in the host's folder. */
const AGENTS_FILE = { rule: { blockIn: 'AGENTS.md' }, inProject: { rule: { blockIn: 'AGENTS.md' } } };

const ROWS: FolderRow[] = [
  {
    id: 'cline',
    name: 'Cline',
    folder: '.cline',
    traces: ['.cline', '.clinerules'],
    rule,
    // .clinerules may be a file, in which no rule of Comet's could go.
    inProject: { rule: { blockIn: 'AGENTS.md' } },
    alsoReads,
  },
  { id: 'roocode', name: 'RooCode', folder: '.roo', rule },
  { id: 'continue', name: 'Continue', folder: '.continue', rule },
  { id: 'kilocode', name: 'Kilo Code', folder: '.kilocode', traces: ['.kilocode', '.kilo'], rule, alsoReads },
  { id: 'auggie', name: 'Auggie', folder: '.augment', rule, alsoReads },
  { id: 'kimicode', name: 'Kimi Code', folder: '.kimi-code', ...AGENTS_FILE, alsoReads },
  { id: 'lingma', name: 'Lingma', folder: '.lingma', rule },
  { id: 'junie', name: 'Junie', folder: '.junie' },
  { id: 'costrict', name: 'CoStrict', folder: '.cospec' },
  { id: 'crush', name: 'Crush', folder: '.crush', home: () => configFolder('crush') },
  { id: 'factory', name: 'Factory Droid', folder: '.factory', ...AGENTS_FILE, alsoReads },
  { id: 'iflow', name: 'iFlow', folder: '.iflow' },
  { id: 'pi', name: 'Pi', folder: '.pi', home: () => userFolder('.pi/agent', 'PI_CODING_AGENT_DIR'), ...AGENTS_FILE },
  // Many hosts keep skills in .agents, so it shows neither version. In a project the two are installed alike.
  {
    id: 'antigravity',
    name: 'Antigravity',
    folder: '.agents',
    traces: ['.agent', '.agents/rules', '.agents/workflows'],
    home: () => userFolder('.gemini/antigravity'),
  },
  {
    id: 'antigravity2',
    name: 'Antigravity 2.0',
    folder: '.agents',
    traces: [],
    home: () => userFolder('.gemini/config'),
  },
  { id: 'bob', name: 'Bob Shell', folder: '.bob' },
  { id: 'forgecode', name: 'ForgeCode', folder: '.forge' },
  { id: 'mimocode', name: 'MimoCode', folder: '.mimocode', home: () => configFolder('mimocode'), rule },
];

/** Hosts in which Comet registers no hook. The gates alone catch a write out of turn. */
export const HOOKLESS: Platform[] = ROWS.map(folderRow);
