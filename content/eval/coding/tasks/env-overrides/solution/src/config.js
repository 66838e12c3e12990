import { defaults } from './defaults.js';

function convert(name, text, model) {
  if (Array.isArray(model)) return text.split(',').map((item) => item.trim());
  if (typeof model === 'string') return text;
  if (typeof model === 'number' && text.trim() && Number.isFinite(Number(text))) return Number(text);
  if (typeof model === 'boolean' && ['true', 'false'].includes(text)) return text === 'true';
  throw new Error(`${name} must be a ${typeof model}`);
}

function resolve(model, file, env, name) {
  if (typeof model !== 'object' || Array.isArray(model)) {
    return env[name] ? convert(name, env[name], model) : structuredClone(file ?? model);
  }
  const section = { ...file };
  for (const key of Object.keys(model)) {
    section[key] = resolve(model[key], section[key], env, `${name}_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`);
  }
  return section;
}

/** `file` is the parsed content of the config file. */
export const loadConfig = (file = {}, env = process.env) => resolve(defaults, file, env, 'APP');
