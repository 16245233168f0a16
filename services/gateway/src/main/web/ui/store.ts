import { useEffect, useState } from "preact/hooks";

/** A value that the whole page shares. A component that calls `use` is drawn again when it changes. */
export function store<T>(initial: T) {
  let value = initial;
  const listeners = new Set<(value: T) => void>();
  return {
    set(next: T) {
      value = next;
      for (const listener of listeners) {
        listener(next);
      }
    },
    use(): T {
      const [, redraw] = useState(value);
      useEffect(() => {
        listeners.add(redraw);
        redraw(value);
        return () => listeners.delete(redraw);
      }, []);
      return value;
    },
  };
}
