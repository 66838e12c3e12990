import type { Language } from '../../../content/index.ts';
import { isRefusal } from '../../engine/finding.ts';
import { platformsNamed } from '../../hosts/platforms.ts';
import { SKILLS, type Skill, skillFile } from '../../hosts/skills.ts';
import { chooseConfig, languageIn } from '../choose-config.ts';
import { changesOf, draftOf } from '../draft.ts';
import { hookCommand } from '../hook-command.ts';
import { type Ledger, openLedger, readOwned } from '../owned.ts';
import { planInstall } from '../plan-install.ts';
import { idsOf } from '../site.ts';
import type { Site } from './result.ts';

/** The installation that is there, planned once more. The config and the dsh bridge have checks of their own. */
export function planAgain({ root, scope, configFaults }: Site): Ledger {
  // An update adds nothing to the config, so what it chooses is what is set there.
  const chosen = configFaults.length ? null : chooseConfig(root, { scope, isUpdate: true, fallbackLanguage: 'en' });
  const settings = isRefusal(chosen) ? null : chosen;
  const workflows = settings?.workflows ?? workflowsOnRecord(root);
  const planIn = (language: Language): Ledger => {
    const ledger = openLedger(draftOf(root, scope === 'project'));
    const refreshed = idsOf(platformsNamed(ledger.owned.platforms));
    planInstall(ledger, { scope, language, workflows, hook: hookCommand(root, scope) }, { refreshed });
    return ledger;
  };
  if (settings && languageIn(settings.config)) return planIn(settings.language);
  // With no setting to go by, the files tell their language.
  const [english, chinese] = [planIn('en'), planIn('zh-CN')];
  const cost = ({ draft }: Ledger): number => changesOf(draft).writes.length;
  return cost(chinese) < cost(english) ? chinese : english;
}

function workflowsOnRecord(root: string): string[] {
  const files = Object.keys(readOwned(root).files);
  return Object.entries<Skill>(SKILLS).flatMap(([name, { workflow }]) =>
    workflow && files.some((file) => file.endsWith(skillFile('', name))) ? workflow : [],
  );
}
