import { useEffect, useRef, useState } from 'preact/hooks';
import { useSay } from '../words.ts';

const FEEDBACK_MS = 2000;

export function Command({ text }: { text: string }) {
  const say = useSay();
  const code = useRef<HTMLElement>(null);
  const [label, setLabel] = useState<'copy' | 'copied' | 'copy-by-hand'>('copy');
  useEffect(() => {
    const timer = setTimeout(() => setLabel('copy'), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [label]);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setLabel('copied');
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setLabel('copy-by-hand');
    }
  };
  return (
    <div class="command">
      <code ref={code}>{text}</code>
      <button
        type="button"
        class="button"
        onClick={copy}
        title={say('copy-command', { command: text })}
        aria-live="polite"
      >
        {say(label)}
      </button>
    </div>
  );
}
