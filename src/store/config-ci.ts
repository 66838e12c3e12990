import { mapping } from '../documents/conform.ts';

export const ciSettings = mapping({});
