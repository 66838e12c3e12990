import { mapping } from '../documents/conform.ts';

export const finishSettings = mapping({});
