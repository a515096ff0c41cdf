import { useLayoutEffect, useRef } from "preact/hooks";

interface Place {
  /** The first item in view, and how far it is from the top of the scroller. */
  index: number;
  offset: number;
  isOutOfReach: boolean;
}

const start: Place = { index: -1, offset: 0, isOutOfReach: false };

function itemsOf(scroller: HTMLElement): Element[] {
  return [...(scroller.querySelector(".list")?.children ?? [])];
}

function offsetOf(item: Element, scroller: HTMLElement): number {
  return item.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
}

/** A half-typed line empties a list for a moment. This goes back to the old place once the list is long enough. */
export function useKeptPlace() {
  const element = useRef<HTMLDivElement>(null);
  const place = useRef(start);

  useLayoutEffect(() => {
    const scroller = element.current;
    const { index, offset, isOutOfReach } = place.current;
    if (scroller && index >= 0) {
      const item = itemsOf(scroller)[index];
      if (item && isOutOfReach) {
        scroller.scrollTop += offsetOf(item, scroller) - offset;
      }
      place.current = { index, offset, isOutOfReach: item === undefined };
    }
  });

  const onScroll = () => {
    const scroller = element.current;
    if (!scroller) {
      return;
    }
    // When the list gets shorter, it is the browser that scrolls to its end, and not the user.
    const isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1;
    if (!place.current.isOutOfReach || !isAtEnd) {
      const items = itemsOf(scroller);
      const index = items.findIndex((item) => offsetOf(item, scroller) + item.clientHeight > 0);
      const item = items[index];
      place.current = item ? { index, offset: offsetOf(item, scroller), isOutOfReach: false } : start;
    }
  };

  const toTop = () => {
    place.current = start;
    element.current?.scrollTo(0, 0);
  };
  return { element, onScroll, toTop };
}
