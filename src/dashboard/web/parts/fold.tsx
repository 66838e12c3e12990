import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Props {
  summary: ComponentChildren;
  /** Only at first: an update never opens or closes what the reader is looking at. */
  startsOpen?: boolean;
  /** The address names it, so it opens and comes into view. */
  linked?: boolean;
  onToggle?: (open: boolean) => void;
  children: ComponentChildren;
}

/** A panel whose content is drawn only while it is open, which keeps a list of hundreds quick. */
export function Fold({ summary, startsOpen = false, linked = false, onToggle, children }: Props) {
  const [open, setOpen] = useState(startsOpen);
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (!linked || open) return;
    setOpen(true);
    details.current?.scrollIntoView({ block: 'center' });
  }, [linked]);

  const toggled = () => {
    if (details.current?.open === open) return;
    setOpen(!open);
    onToggle?.(!open);
  };
  return (
    <details ref={details} class={linked ? 'fold linked' : 'fold'} open={open} onToggle={toggled}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}
