// The module that OpenCode's and dsh's plugin files load. It lives as long as its host, so it never exits or prints.
import type { LoadChanges } from '../guard/services.ts';
import { type DshContext, mountInDsh } from '../hosts/dsh/plugin.ts';
import { type OpenCodeHost, openCodeHooks } from '../hosts/opencode/plugin.ts';

const changes: LoadChanges = async () => (await import('../changes/hook/hook-services.ts')).hookServices;

export const opencode = (host: OpenCodeHost): object => openCodeHooks(host, changes);
export const dsh = (ctx: DshContext): void => mountInDsh(ctx, changes);
