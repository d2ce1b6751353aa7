// The tree of links and parts, and the rows of it that are on show.

import { carrierOf, linksInOrder, type Model, namesOf } from "./model";

export interface Branch {
  /** It is the same in a rebuilt model. */
  key: string;
  kind: "link" | "component" | "part" | "joint" | "frame";
  label: string;
  /** That of the link, the joint or the frame. For a component or a part, that of its link. */
  index: number;
  /** All the parts within it. */
  parts: number[];
  children: Branch[];
  parent: Branch | null;
  /** What a search looks at, in lower case. For a part, it is the whole path. */
  words: string;
}

export interface Row {
  branch: Branch;
  /** That of the branch, after those of any components that hold nothing else. */
  label: string;
  depth: number;
  isOpen: boolean;
}

export class Outline {
  readonly roots: Branch[] = [];
  /** By part. */
  readonly leaves: Branch[] = [];
  readonly byKey = new Map<string, Branch>();

  constructor(model: Model) {
    const links = new Map<number, Branch>();
    // A bare CAD file has no links to speak of.
    const hasParts = new Set(model.parts.map(({ link }) => link));
    for (const link of model.has_masses ? linksInOrder(model) : []) {
      if (model.links[link].is_generated && !hasParts.has(link)) continue;
      const branch = this.add(null, "link", model.links[link].name, link);
      links.set(link, branch);
      const joint = carrierOf(model, link);
      if (joint !== null) this.add(branch, "joint", model.joints[joint].name, joint);
    }
    for (const [index, part] of model.parts.entries()) {
      let branch = links.get(part.link) ?? null;
      const names = namesOf(part);
      for (const [depth, name] of names.entries()) {
        const kind = depth === names.length - 1 ? "part" : "component";
        // The solid and the surfaces of one occurrence share a row. Other parts of one name each have their own.
        const known = part.path === null ? undefined : this.byKey.get(keyOf(branch, kind, name));
        branch = known ?? this.add(branch, kind, name, part.link);
        branch.words = names
          .slice(0, depth + 1)
          .join("/")
          .toLowerCase();
      }
      if (branch) this.leaves[index] = branch;
      for (; branch; branch = branch.parent) branch.parts.push(index);
    }
    for (const [index, { name, link }] of model.frames.entries()) {
      this.add(links.get(link) ?? null, "frame", name, index);
    }
  }

  private add(parent: Branch | null, kind: Branch["kind"], label: string, index: number): Branch {
    const siblings = parent?.children ?? this.roots;
    let key = keyOf(parent, kind, label);
    if (this.byKey.has(key)) key += ` ${siblings.length}`;
    const branch = { key, kind, label, index, parts: [], children: [], parent, words: label.toLowerCase() };
    siblings.push(branch);
    this.byKey.set(key, branch);
    return branch;
  }

  /** With no search, the rows below those that are open. With one, every match and the rows above it. */
  rows(search: string, isOpen: (branch: Branch) => boolean): Row[] {
    const matches = matcher(search);
    const rows: Row[] = [];
    const visit = (top: Branch, depth: number) => {
      let branch = top;
      let { label } = top;
      while (branch.kind === "component" && branch.children.length === 1) {
        branch = branch.children[0];
        label += `/${branch.label}`;
      }
      const row = { branch, label, depth, isOpen: branch.children.length > 0 && (matches !== null || isOpen(branch)) };
      const length = rows.push(row);
      for (const child of row.isOpen ? branch.children : []) visit(child, depth + 1);
      if (matches && rows.length === length) {
        row.isOpen = false;
        if (!matches(branch)) rows.pop();
      }
    };
    for (const root of this.roots) visit(root, 0);
    return rows;
  }

  matchingParts(search: string): number[] {
    const matches = matcher(search);
    return matches ? [...this.leaves.keys()].filter((part) => matches(this.leaves[part])) : [];
  }
}

function keyOf(parent: Branch | null, kind: Branch["kind"], label: string): string {
  return `${parent?.key ?? ""}\n${kind} ${label}`;
}

/** A branch matches if it has every word of the search. An empty search has no test. */
function matcher(search: string): ((branch: Branch) => boolean) | null {
  const terms = search.toLowerCase().split(/\s+/).filter(Boolean);
  return terms.length > 0 ? ({ words }) => terms.every((term) => words.includes(term)) : null;
}
