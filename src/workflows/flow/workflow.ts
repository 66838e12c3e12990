import type { Definition } from '../definition.ts';
import { STATE_FILE } from '../file-names.ts';
import { native } from '../native/workflow.ts';
import { pinnedProtocol } from '../protocol/find.ts';
import { flowLayout } from './files.ts';

export const flow: Definition = {
  ...native,
  id: 'flow',
  layout: flowLayout,
  stateFiles: [STATE_FILE],
  variantAt: pinnedProtocol,
  load: async ({ path, text }) => (await import('./codec.ts')).decodeState(path, text, Object.keys(flow.phases)),
  save: async ({ folder, state }) => (await import('./codec.ts')).encodeState(folder, state),
};
