import type { Config } from '../../store/config.ts';
import type { Layout } from '../definition.ts';

export const SPECS = '.specs';

export const usesFlow = ({ workflows, default_workflow }: Config): boolean =>
  default_workflow === 'flow' || (workflows?.includes('flow') ?? false);

/** Flow and protocols share it. In a project that has not enabled Flow, the folder may be somebody else's. */
export function flowLayout(config: Config): Layout {
  const isOurs = usesFlow(config);
  return {
    changes: SPECS,
    archive: `${SPECS}/archive`,
    cancelled: `${SPECS}/cancelled`,
    specs: null,
    owned: isOurs ? [SPECS] : [],
    shared: isOurs ? [] : [SPECS],
  };
}
