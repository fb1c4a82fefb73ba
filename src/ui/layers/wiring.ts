// The browser lays the nodes out. Edges are then drawn between the places where they ended up.
import type { Attachment } from 'svelte/attachments';
import type { Change } from '../../inspect/api/common';
import { curve, type Box, type Route } from './curves';

export interface Edge {
  from: string;
  to: string;
  /** `earlier` leads from what the shown snapshot replaced, and `applies` from a delete file to a data file. */
  look?: Change | 'earlier' | 'applies';
  /** Along the layers, unless it says otherwise. */
  route?: Route;
}

export interface Wire {
  key: string;
  /** An SVG path. */
  d: string;
  look: Edge['look'];
}

export class Wiring {
  readonly #nodes = new Map<HTMLElement, { id: string; edges: Edge[] }>();
  readonly #observer = new ResizeObserver(() => this.#schedule());
  #canvas: HTMLElement | undefined;
  #frame = 0;

  constructor(
    readonly flow: () => 'down' | 'right',
    readonly onDraw: (wires: Wire[]) => void,
  ) {}

  /** For the positioned element that holds the nodes. */
  readonly canvas: Attachment<HTMLElement> = (element) => {
    this.#canvas = element;
    this.#observer.observe(element);
    return () => this.#observer.disconnect();
  };

  /** An edge is drawn while both of its ends are on the screen. */
  node(id: string, edges: Edge[] = []): Attachment<HTMLElement> {
    return (element) => {
      this.#nodes.set(element, { id, edges });
      this.#observer.observe(element);
      this.#schedule();
      return () => {
        this.#nodes.delete(element);
        this.#observer.unobserve(element);
        this.#schedule();
      };
    };
  }

  #schedule(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw(): void {
    const boxes = new Map([...this.#nodes].map(([element, { id }]) => [id, this.#measure(element)]));
    const edges = [...this.#nodes.values()].flatMap((node) => node.edges);
    const unique = new Map(edges.map((edge) => [`${edge.from}\n${edge.to}`, edge]));
    const wires = [...unique].flatMap(([key, { from, to, look, route = this.flow() }]) => {
      const [start, end] = [boxes.get(from), boxes.get(to)];
      return start && end ? [{ key, d: curve(start, end, route), look }] : [];
    });
    this.onDraw(wires);
  }

  /** Offsets ignore transforms, so a node that is still animating measures as it will end. */
  #measure(element: HTMLElement): Box {
    const box = { x: 0, y: 0, width: element.offsetWidth, height: element.offsetHeight };
    for (let at: Element | null = element; at instanceof HTMLElement && at !== this.#canvas; at = at.offsetParent) {
      box.x += at.offsetLeft;
      box.y += at.offsetTop;
    }
    return box;
  }
}
