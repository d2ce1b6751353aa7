// Figures for people, from SI.

import type { Joint, Rgba } from "./model";

export function significant(value: number, digits = 4): string {
  return value.toLocaleString("en", { maximumSignificantDigits: digits, useGrouping: false });
}

/** Figures that share one power of ten, that of the largest, so that they can be compared at a glance. */
export function withOnePower(values: number[], unit: string): string {
  const largest = Math.max(...values.map(Math.abs));
  const power = largest > 0 ? Math.floor(Math.log10(largest)) : 0;
  if (power >= -1 && power <= 2) return `${values.map((each) => significant(each, 3)).join(", ")} ${unit}`;
  const raised = [...String(power)].map((digit) => (digit === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])).join("");
  return `(${values.map((each) => significant(each / 10 ** power, 3)).join(", ")}) × 10${raised} ${unit}`;
}

export function cubicCentimetres(cubicMetres: number): string {
  return `${significant(cubicMetres * 1e6)} cm³`;
}

/** The unit in which a joint's positions are shown, and how many of it make one of SI. */
export function unitOf({ kind }: Joint): { unit: string; factor: number } {
  return kind === "prismatic" ? { unit: "mm", factor: 1e3 } : { unit: "°", factor: 180 / Math.PI };
}

export function positionIn(joint: Joint, position: number): string {
  const { unit, factor } = unitOf(joint);
  return `${Number(fixed(position * factor, 1))}${unit === "°" ? "" : " "}${unit}`;
}

export function cssColor([red, green, blue]: Rgba): string {
  return `rgb(${red} ${green} ${blue})`;
}

/** With no minus before a zero. */
export function fixed(value: number, decimals: number): string {
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals);
}

export function weight(kilograms: number): string {
  return Math.abs(kilograms) < 1 ? `${significant(kilograms * 1e3)} g` : `${significant(kilograms)} kg`;
}

export function millimetres(...metres: number[]): string {
  return `${metres.map((each) => Number(fixed(each * 1e3, 2))).join(", ")} mm`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
