/** Data that several callers hold at once, so that none may alter it. */
export type Shared<Data> = Data extends object ? { readonly [Key in keyof Data]: Shared<Data[Key]> } : Data;
