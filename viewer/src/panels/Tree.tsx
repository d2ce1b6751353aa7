// The tree of links and parts. Only the rows in sight exist, so its size does not slow it.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Model } from "../model";
import { type Branch, Outline, type Row } from "../outline";
import type { Viewport } from "../scene/viewport";
import { NOTHING, ofJoint, ofLinks, ofParts, type Selection, toggled } from "../selection";
import { hidden, isolate, search, selection, toggleHidden } from "../state";
import { counted, cssColor } from "../units";
import { Button, Icon, Name } from "./controls";

/** In pixels. */
const ROW_HEIGHT = 24;
const INDENT = 14;
/** The links start open if the tree has no more branches than this. */
const MOST_BRANCHES_OPEN = 80;

export function Tree({ model, viewport }: { model: Model; viewport: Viewport }) {
  const outline = useMemo(() => new Outline(model), [model]);
  /** By key, the branches that the user has opened or closed. */
  const opened = useSignal<ReadonlyMap<string, boolean>>(new Map());
  const scrolled = useSignal(0);
  /** The key of the row that the arrow keys start from. */
  const cursor = useRef<string | null>(null);
  const list = useRef<HTMLDivElement>(null);

  const isOpen = ({ key, kind }: Branch) =>
    opened.value.get(key) ?? (kind === "link" && outline.byKey.size <= MOST_BRANCHES_OPEN);
  const rows = useMemo(() => outline.rows(search.value, isOpen), [outline, search.value, opened.value]);
  const chosenParts = useMemo(() => new Set(selection.value.parts), [selection.value]);
  const open = (branches: Branch[], isNowOpen: boolean) => {
    opened.value = new Map([...opened.value, ...branches.map(({ key }) => [key, isNowOpen] as const)]);
  };
  const scrollTo = (index: number) => {
    const box = list.current;
    if (!box || index < 0) return;
    box.scrollTop = Math.min(Math.max(box.scrollTop, (index + 1) * ROW_HEIGHT - box.clientHeight), index * ROW_HEIGHT);
  };

  // A part that was clicked on the canvas is brought into sight.
  const { feature } = selection.value;
  const clicked = feature && outline.leaves[feature.part];
  useLayoutEffect(() => {
    if (!clicked) return;
    const above: Branch[] = [];
    for (let branch = clicked.parent; branch; branch = branch.parent) above.push(branch);
    cursor.current = clicked.key;
    if (!above.every(isOpen)) open(above, true);
    requestAnimationFrame(() =>
      scrollTo(outline.rows(search.value, isOpen).findIndex((row) => row.branch === clicked)),
    );
  }, [clicked?.key]);

  const choose = (row: Row, event: MouseEvent | KeyboardEvent) => {
    const from = rows.findIndex(({ branch }) => branch.key === cursor.current);
    const to = rows.indexOf(row);
    if (event.shiftKey && from >= 0) {
      const span = rows.slice(Math.min(from, to), Math.max(from, to) + 1).filter((each) => !each.isOpen);
      selection.value = ofParts(model, [
        ...new Set([...selection.value.parts, ...span.flatMap(({ branch }) => branch.parts)]),
      ]);
    } else if (event.ctrlKey || event.metaKey) {
      selection.value = toggled(model, selection.value, row.branch.parts);
    } else {
      selection.value = selectionOf(model, row.branch);
    }
    cursor.current = row.branch.key;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const at = rows.findIndex(({ branch }) => branch.key === cursor.current);
    const next = rows[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key] ?? -1];
    if (next) {
      choose(next, event);
      scrollTo(rows.indexOf(next));
    } else if (at >= 0 && (event.key === "ArrowRight" || event.key === "ArrowLeft")) {
      open([rows[at].branch], event.key === "ArrowRight");
    } else {
      return;
    }
    event.preventDefault();
  };

  const visibleRows = Math.ceil(innerHeight / ROW_HEIGHT) + 1;
  const first = Math.max(0, Math.min(Math.floor(scrolled.value / ROW_HEIGHT), rows.length - visibleRows));
  return (
    <>
      <Search outline={outline} model={model} />
      <div
        id="tree"
        role="tree"
        aria-label="Links and parts"
        aria-multiselectable
        tabIndex={0}
        ref={list}
        onKeyDown={onKeyDown}
        onScroll={(event) => (scrolled.value = event.currentTarget.scrollTop)}
      >
        <div style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {rows.slice(first, first + visibleRows).map((row) => (
            <TreeRow
              key={row.branch.key}
              model={model}
              row={row}
              isChosen={isChosen(row.branch, selection.value, chosenParts)}
              onChoose={(event) => choose(row, event)}
              onFrame={() => viewport.frameSelection()}
              onToggle={() => open([row.branch], !row.isOpen)}
            />
          ))}
        </div>
      </div>
    </>
  );
}

function Search({ outline, model }: { outline: Outline; model: Model }) {
  const found = outline.matchingParts(search.value);
  const chooseAll = (event: Event) => {
    event.preventDefault();
    selection.value = ofParts(model, found);
    document.getElementById("tree")?.focus();
  };
  return (
    <form class="search" onSubmit={chooseAll}>
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search  /"
        autocomplete="off"
        spellcheck={false}
        value={search.value}
        onInput={(event) => (search.value = event.currentTarget.value)}
      />
      {search.value.trim() && (
        <button type="submit" class="button" title="Choose them all (Enter)" disabled={found.length === 0}>
          {counted(found.length, "part")}
        </button>
      )}
    </form>
  );
}

interface RowProps {
  model: Model;
  row: Row;
  isChosen: boolean;
  onChoose(event: MouseEvent): void;
  onFrame(): void;
  onToggle(): void;
}

function TreeRow({ model, row: { branch, label, depth, isOpen }, isChosen, onChoose, onFrame, onToggle }: RowProps) {
  const { kind, parts, children, index } = branch;
  const isHidden = parts.length > 0 && parts.every((part) => hidden.value.has(part));
  return (
    <div
      role="treeitem"
      tabIndex={-1}
      class={`row ${kind} ${isHidden ? "hidden" : ""}`}
      aria-label={`${kind} ${label}`}
      aria-level={depth + 1}
      aria-selected={isChosen}
      aria-expanded={children.length > 0 ? isOpen : undefined}
      style={{ height: `${ROW_HEIGHT}px`, paddingLeft: `${4 + depth * INDENT}px` }}
    >
      {children.length > 0 ? (
        <Button icon="chevron" label={isOpen ? "Collapse" : "Expand"} onClick={onToggle} />
      ) : (
        <i class="gap" />
      )}
      <button type="button" class="title" tabIndex={-1} onClick={onChoose} onDblClick={onFrame}>
        {kind === "link" ? (
          <i class="swatch" style={{ background: cssColor(model.links[index].color) }} />
        ) : (
          <Icon name={kind === "frame" ? "axes" : kind} />
        )}
        <Name text={label} />
        {kind === "joint" && <small>{model.joints[index].kind}</small>}
        {children.length > 0 && parts.length > 1 && <small>{parts.length}</small>}
      </button>
      {parts.length > 0 && (
        <span class="actions">
          <Button icon="isolate" label="Isolate" onClick={() => isolate(parts)} />
          <Button
            icon={isHidden ? "shut" : "eye"}
            label={isHidden ? "Show" : "Hide"}
            onClick={() => toggleHidden(parts)}
          />
        </span>
      )}
    </div>
  );
}

function selectionOf(model: Model, { kind, index, parts }: Branch): Selection {
  if (kind === "link") return ofLinks([index]);
  if (kind === "joint") return ofJoint(model, index);
  return kind === "frame" ? { ...NOTHING, frame: index } : ofParts(model, parts);
}

function isChosen({ kind, index, parts }: Branch, chosen: Selection, chosenParts: Set<number>): boolean {
  if (kind === "link") return chosen.parts.length === 0 && chosen.joint === null && chosen.links.includes(index);
  if (kind === "joint") return chosen.joint === index;
  return kind === "frame" ? chosen.frame === index : parts.every((part) => chosenParts.has(part));
}
