import { classic } from './classic.ts';
import { cli } from './cli.ts';
import { demo } from './demo.ts';
import { design } from './design.ts';
import { documents } from './documents.ts';
import { gates } from './gates.ts';
import { guard } from './guard.ts';
import { hosts } from './hosts.ts';
import { install } from './install.ts';
import { isolation } from './isolation.ts';
import { openspec } from './openspec.ts';
import { report } from './report.ts';
import { stateCommands } from './state-commands.ts';
import { steps } from './steps.ts';

export const zhCN = [
  classic,
  cli,
  demo,
  design,
  documents,
  gates,
  guard,
  hosts,
  install,
  openspec,
  isolation,
  report,
  stateCommands,
  steps,
] as const;
