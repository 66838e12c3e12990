import { classic } from './classic/workflow.ts';
import type { Definition } from './definition.ts';
import { flow } from './flow/workflow.ts';
import { native } from './native/workflow.ts';

export const WORKFLOWS: readonly Definition[] = [native, classic, flow];
