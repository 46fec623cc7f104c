import { hierarchy, treemap, treemapSquarify, type HierarchyRectangularNode } from 'd3-hierarchy';

/** Wide tiles hold more of a name than square ones, so the layout is made narrower and then stretched. */
const STRETCH = 1.5;

export interface Tile {
  left: number;
  top: number;
  width: number;
  height: number;
}

type Weights = number | number[];

/** A rectangle for each weight, in their order, with an area in proportion to it. */
export function layOut(weights: number[], width: number, height: number): Tile[] {
  const root = hierarchy<Weights>(weights, (node) => (Array.isArray(node) ? node : null));
  const leaves = [...(root.children ?? [])] as HierarchyRectangularNode<Weights>[];
  root.sum((node) => (Array.isArray(node) ? 0 : node)).sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const place = treemap<Weights>().tile(treemapSquarify.ratio(1));
  place.size([width / STRETCH, height])(root);
  return leaves.map(({ x0, y0, x1, y1 }) => ({
    left: x0 * STRETCH,
    top: y0,
    width: (x1 - x0) * STRETCH,
    height: y1 - y0,
  }));
}
