import { bundles } from './bundles.ts';
import { checks } from './checks.ts';
import { ci } from './ci.ts';
import { classic } from './classic.ts';
import { cli } from './cli.ts';
import { completion } from './completion.ts';
import { coverage } from './coverage.ts';
import { creator } from './creator.ts';
import { dashboard } from './dashboard.ts';
import { delegation } from './delegation.ts';
import { demo } from './demo.ts';
import { design } from './design.ts';
import { doctor } from './doctor.ts';
import { documents } from './documents.ts';
import { evaluation } from './evaluation.ts';
import { finish } from './finish.ts';
import { flow } from './flow.ts';
import { gates } from './gates.ts';
import { guard } from './guard.ts';
import { hosts } from './hosts.ts';
import { install } from './install.ts';
import { isolation } from './isolation.ts';
import { limits } from './limits.ts';
import { maintain } from './maintain.ts';
import { manual } from './manual.ts';
import { openspec } from './openspec.ts';
import { platforms } from './platforms.ts';
import { protocol } from './protocol.ts';
import { reopen } from './reopen.ts';
import { report } from './report.ts';
import { reports } from './reports.ts';
import { resume } from './resume.ts';
import { setup } from './setup.ts';
import { specs } from './specs.ts';
import { stateCommands } from './state-commands.ts';
import { steps } from './steps.ts';
import { views } from './views.ts';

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
  specs,
  coverage,
  ci,
  finish,
  resume,
  reopen,
  checks,
  manual,
  limits,
  delegation,
  flow,
  protocol,
  bundles,
  creator,
  reports,
  evaluation,
  dashboard,
  completion,
  doctor,
  setup,
  platforms,
  maintain,
  views,
] as const;
