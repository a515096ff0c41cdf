// A long list with a filter. It keeps its filter, its length and its place while the items change.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button";
import { useKeptPlace } from "./kept-place";

export interface Category<T> {
  label: string;
  has: (item: T) => boolean;
}

export interface Menu<T> {
  /** What the categories are, such as "Severity". */
  name: string;
  /** The words for no category. */
  all?: string;
  categories: Category<T>[];
}

interface Filter {
  text: string;
  /** The label that is selected in each menu, by the menu's name. */
  selected: Record<string, string>;
}

const noFilter: Filter = { text: "", selected: {} };

interface Props<T> {
  items: T[];
  /** The items in the plural, such as "findings". */
  noun: string;
  menus: Menu<T>[];
  textOf: (item: T) => string;
  /** Returns a list item with a key. */
  draw: (item: T) => VNode;
  /** Shown if there are no items at all. */
  empty: ComponentChildren;
  /** Gets all the items that the filter shows. */
  toolbar: (shown: T[]) => ComponentChildren;
  /** Dims the items, and keeps them from being used. */
  isStale?: boolean;
  banner?: ComponentChildren;
}

// Drawing every item would slow down typing.
const pageLength = 50;

export function FilteredList<T>(props: Props<T>) {
  const { items, noun, menus } = props;
  const [filter, setFilter] = useState(noFilter);
  const [length, setLength] = useState(pageLength);
  const { element, onScroll, toTop } = useKeptPlace();
  const changeFilter = (change: Partial<Filter>) => {
    setFilter({ ...filter, ...change });
    toTop();
  };

  const words = filter.text.toLowerCase().match(/\S+/g) ?? [];
  const categories = menus.flatMap((menu) => menu.categories.filter(({ label }) => label === filter.selected[menu.name]));
  const matching = items.filter(
    (item) => categories.every(({ has }) => has(item)) && words.every((word) => props.textOf(item).toLowerCase().includes(word)),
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
        <div class="toolbar">{props.toolbar(matching)}</div>
        <div class="filter">
          <input
            type="search"
            aria-label={`Filter ${noun}`}
            placeholder={`Filter ${noun}`}
            spellcheck={false}
            value={filter.text}
            onInput={(event) => changeFilter({ text: event.currentTarget.value })}
          />
          {menus.map(({ name, all = "All", categories }) => (
            <select
              key={name}
              aria-label={name}
              value={filter.selected[name] ?? ""}
              onChange={(event) => changeFilter({ selected: { ...filter.selected, [name]: event.currentTarget.value } })}
            >
              <option value="">{all} ({items.length})</option>
              {categories.map(({ label, has }) => (
                <option key={label} value={label}>{label} ({items.filter(has).length})</option>
              ))}
            </select>
          ))}
        </div>
      </div>
      {props.banner}
      <ul class="list" inert={props.isStale}>{matching.slice(0, length).map(props.draw)}</ul>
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
          <Button class="link" onClick={() => changeFilter(noFilter)}>Clear the filter</Button>
        </p>
      )}
    </div>
  );
}
