import * as v from 'valibot';
import { mapping } from '../documents/conform.ts';
import { ASSURANCES } from '../engine/assurance.ts';
import { filled, listOf, projectPath } from './config-values.ts';

export const ciSettings = mapping({
  exempt_paths: v.nullish(listOf(projectPath), []),
  exempt_authors: v.nullish(listOf(filled), []),
  min_assurance: v.nullish(v.picklist(ASSURANCES)),
});
