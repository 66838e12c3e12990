import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { page as en } from '../../../content/en/page.ts';
import { page as zhCN } from '../../../content/zh-CN/page.ts';
import type { Language } from '../views.ts';

export type Word = keyof typeof en;
type Say = (word: Word, values?: Record<string, string | number>) => string;

const WORDS = { en, 'zh-CN': zhCN };

export const PageLanguage = createContext<Language>('en');

export const useLanguage = () => useContext(PageLanguage);

export function isWord(id: string): id is Word {
  return Object.hasOwn(en, id);
}

export function useSay(): Say {
  const words = WORDS[useLanguage()];
  return (word, values = {}) => {
    const [one = '', many = one] = words[word].split('|');
    return (values.count === 1 ? one : many).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  };
}
