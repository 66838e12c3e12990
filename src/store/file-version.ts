// A file's version is "<mode> <blob id>", as git lists it. A file that does not exist has none.

type Version = string | null | undefined;

export const modeOf = (version: string): string => version.slice(0, 6);
export const idOf = (version: string): string => version.slice(7);

export const isRegular = (version: Version): boolean => version?.startsWith('100') ?? false;
export const isLink = (version: Version): boolean => version?.startsWith('120') ?? false;
export const isSubmodule = (version: Version): boolean => version?.startsWith('160') ?? false;
