// The small controls that the panels share. Text only ever becomes text nodes, so no name is read as markup.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { generation } from "../state";

/** The lines of each icon, on a square of 16. */
const ICONS = {
  chevron: "M6 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  eye: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.2a1.8 1.8 0 100 3.6 1.8 1.8 0 000-3.6z",
  shut: "M2 7q6 6 12 0M4 9l-1.5 2M8 10v2.5M12 9l1.5 2",
  isolate: "M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM8 7a1 1 0 100 2 1 1 0 000-2z",
  frame: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  measure: "M1.5 11L11 1.5 14.5 5 5 14.5zM4.5 8l1.5 1.5M7 5.5L8.5 7M9.3 3.2l1.5 1.5",
  section: "M2.5 2.5h11v11h-11zM8 1v14M8 6.5l4-4M8 10.5l5.5-5.5M9 13.5L13.5 9",
  paint: "M13.5 2.5L7 8l1.5 1.5zM6 9c-3 0-1.5 3.5-4 4 3 1.5 6 0 5.5-2.5z",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 2v12M8 5h5M8 8h6M8 11h5",
  help: "M5.5 6a2.5 2.5 0 114 2C8.5 8.7 8 9 8 10.2M8 12.8v.1",
  part: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  component: "M2 4h4.5L8 5.5h6v7H2z",
  joint: "M13 8a5 5 0 11-2-4M11.5 1.5V4.5H8.5M8 8v.1",
  axes: "M4 12V2.5M4 12h9.5M4 12l5-5",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  onClick(event: MouseEvent): void;
  icon?: IconName;
  /** The name of a button that has only an icon. */
  label?: string;
  title?: string;
  isPressed?: boolean;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, icon, label, title, isPressed, disabled, children }: ButtonProps) {
  const look = children === undefined ? "bare" : "";
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-pressed={isPressed}
      title={title ?? label}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children !== undefined && <span>{children}</span>}
    </button>
  );
}

/** It is isolated, so that one written from right to left does not reorder what is round it. */
export function Name({ text }: { text: string }) {
  return text.trim() ? <bdi title={text}>{text}</bdi> : <i>unnamed</i>;
}

/** A message, in which names stand between backticks. */
export function Message({ text }: { text: string }) {
  const pieces = text.split("`");
  if (pieces.length % 2 === 0) return <>{text}</>;
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece))}</>;
}

export function Panel(props: { id: string; title: string; count?: number; children: ComponentChildren }) {
  return (
    <details id={props.id} class="panel" open>
      <summary>
        <Icon name="chevron" />
        <h2>{props.title}</h2>
        {props.count ? <span class="count">{props.count}</span> : null}
      </summary>
      {props.children}
    </details>
  );
}

/** A term and its value in a list of them. With no value, it is left out. */
export function Row({ term, children }: { term: string; children: ComponentChildren }) {
  if (children === null || children === undefined || children === false || children === "") return null;
  return (
    <>
      <dt>{term}</dt>
      <dd>{children}</dd>
    </>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onCommit(text: string): void;
  isNumber?: boolean;
  placeholder?: string;
  /** The id of a list of suggestions. */
  list?: string;
  disabled?: boolean;
}

/** What is typed counts on Enter, or when the focus moves on within the page. A change of the model drops it. */
export function Field({ label, value, onCommit, isNumber, placeholder, list, disabled }: FieldProps) {
  const typed = useSignal<{ text: string; generation: number } | null>(null);
  const draft = () => (typed.value?.generation === generation.value ? typed.value.text : null);
  const commit = () => {
    const text = draft();
    typed.value = null;
    if (text !== null && text !== value && !(isNumber && text === "")) onCommit(text);
  };
  const common = {
    "aria-label": label,
    autocomplete: "off",
    spellcheck: false,
    value: draft() ?? value,
    placeholder,
    disabled,
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
      typed.value = { text: currentTarget.value, generation: generation.value };
    },
    onBlur: () => document.hasFocus() && commit(),
    onKeyDown: ({ key }: KeyboardEvent) => {
      if (key === "Enter") commit();
      else if (key === "Escape") typed.value = null;
    },
  };
  if (isNumber) return <input {...common} type="number" step="any" />;
  return list ? <input {...common} type="text" list={list} /> : <input {...common} type="text" />;
}

export interface Option {
  value: string;
  label?: string;
}

/** It shows `value` until that changes, so a choice that is refused does not stay. */
export function Choice(props: { label: string; value: string; options: Option[]; onChoose(value: string): void }) {
  const { label, value, options, onChoose } = props;
  const all = options.some((option) => option.value === value) ? options : [{ value, label: value || "–" }, ...options];
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    const chosen = currentTarget.value;
    currentTarget.value = value;
    onChoose(chosen);
  };
  return (
    <select aria-label={label} value={value} onChange={choose}>
      {all.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label ?? option.value}
        </option>
      ))}
    </select>
  );
}

/** Asks for the name of a new thing. `onSubmit` says whether the name was taken, which empties the field. */
export function NameForm(props: { label: string; action: string; onSubmit(name: string): Promise<boolean> }) {
  const name = useSignal("");
  const submit = async (event: Event) => {
    event.preventDefault();
    if (await props.onSubmit(name.value.trim())) name.value = "";
  };
  return (
    <form class="line" onSubmit={submit}>
      <input
        type="text"
        aria-label={props.label}
        placeholder={props.label}
        autocomplete="off"
        spellcheck={false}
        value={name.value}
        onInput={(event) => (name.value = event.currentTarget.value)}
      />
      <button type="submit" class="button" disabled={!name.value.trim()}>
        {props.action}
      </button>
    </form>
  );
}
