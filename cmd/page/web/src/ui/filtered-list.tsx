// A long list with a filter. It keeps its filter, its length and its place while the items change.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button";
import { useKeptPlace } from "./kept-place";

export interface Category<T> {
  label: string;
  has: (item: T) => boolean;
}

interface Props<T> {
  items: T[];
  /** The items in the plural, such as "findings". */
  noun: string;
  /** What the categories are, such as "Severity". */
  categoryName: string;
  categories: Category<T>[];
  textOf: (item: T) => string;
  /** Returns a list item with a key. */
  draw: (item: T) => VNode;
  /** Shown if there are no items at all. */
  empty: ComponentChildren;
  toolbar?: ComponentChildren;
  banner?: ComponentChildren;
}

// Drawing every item would slow down typing.
const pageLength = 50;

export function FilteredList<T>(props: Props<T>) {
  const { items, noun, categories } = props;
  const [filter, setFilter] = useState({ text: "", category: "" });
  const [length, setLength] = useState(pageLength);
  const { element, onScroll, toTop } = useKeptPlace();
  const changeFilter = (change: Partial<typeof filter>) => {
    setFilter({ ...filter, ...change });
    toTop();
  };

  const words = filter.text.toLowerCase().match(/\S+/g) ?? [];
  const category = categories.find(({ label }) => label === filter.category);
  const matching = items.filter(
    (item) => (category?.has(item) ?? true) && words.every((word) => props.textOf(item).toLowerCase().includes(word)),
  );
  const rest = matching.length - length;
  const showMore = (n: number) => {
    // The focus would otherwise stay on the button, below the new items.
    element.current?.querySelector<HTMLElement>(".list > :last-child :is(button, input)")?.focus({ preventScroll: true });
    setLength(length + n);
  };

  return (
    <div class="scroller" ref={element} onScroll={onScroll}>
      <div class="list-head">
        {props.toolbar && <div class="toolbar">{props.toolbar}</div>}
        <div class="filter">
          <input
            type="search"
            aria-label={`Filter ${noun}`}
            placeholder={`Filter ${noun}`}
            spellcheck={false}
            value={filter.text}
            onInput={(event) => changeFilter({ text: event.currentTarget.value })}
          />
          <select
            aria-label={props.categoryName}
            value={filter.category}
            onChange={(event) => changeFilter({ category: event.currentTarget.value })}
          >
            <option value="">All ({items.length})</option>
            {categories.map(({ label, has }) => (
              <option key={label} value={label}>{label} ({items.filter(has).length})</option>
            ))}
          </select>
        </div>
      </div>
      {props.banner}
      <ul class="list">{matching.slice(0, length).map(props.draw)}</ul>
      {items.length === 0 && <p class="empty">{props.empty}</p>}
      {rest > 0 && (
        <p class="list-foot">
          <span>Showing {length} of {matching.length}.</span>
          {rest > pageLength && <Button class="link" onClick={() => showMore(pageLength)}>Show {pageLength} more</Button>}
          <Button class="link" onClick={() => showMore(rest + pageLength)}>Show all</Button>
        </p>
      )}
      {matching.length < items.length && (
        <p class="list-foot">
          <span>The filter hides {items.length - matching.length} of {items.length}.</span>
          <Button class="link" onClick={() => changeFilter({ text: "", category: "" })}>Clear the filter</Button>
        </p>
      )}
    </div>
  );
}
