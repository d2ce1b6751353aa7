// Figures for people, from SI.

export function significant(value: number, digits = 4): string {
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && Math.abs(rounded) < 1e-3 ? rounded.toExponential() : String(rounded);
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
