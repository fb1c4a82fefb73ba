// Redraws a part of the page as plain SVG shapes and text, which open outside a browser too. It knows the CSS that
// Bergy's graphs use: backgrounds, borders, text, inline SVG and the order in which they stack.

export interface Traced {
  svg: string;
  width: number;
  height: number;
}

type Attributes = Record<string, string | number | undefined>;

interface Line {
  text: string;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Where an element's shapes go, and what cuts off its text. */
interface Place {
  layer: SVGElement;
  z: number;
  opacity: number;
  clip?: { right: number; bottom: number };
}

const SVG = 'http://www.w3.org/2000/svg';
const MARGIN = 16;
const SIDES = ['top', 'right', 'bottom', 'left'] as const;
const STROKE = ['stroke-width', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin', 'opacity'];
const FONT = ['font-family', 'font-size', 'font-weight', 'font-style'];
/** XML cannot hold these, and a table's names may. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function shape(name: string, attributes: Attributes = {}, text?: string): SVGElement {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(key, typeof value === 'number' ? String(+value.toFixed(2)) : value);
  }
  if (text !== undefined) element.textContent = text;
  return element;
}

function propertiesOf(style: CSSStyleDeclaration, names: string[]): Attributes {
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name).replace(/(?<=\d)px/g, '')]));
}

function dashesOf(style: string, width: number): string | undefined {
  return style === 'dashed' ? `${3 * width} ${2 * width}` : style === 'dotted' ? `${width} ${width}` : undefined;
}

/** A text node as the browser broke it into lines, with an ellipsis where it is cut off. */
function linesOf(node: Text, clip: Place['clip']): Line[] {
  const lines: Line[] = [];
  const range = document.createRange();
  let isCut = false;
  for (const { 0: char, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + char.length);
    const { left, right, top, bottom, width } = range.getBoundingClientRect();
    const line = lines.at(-1);
    const goesOn = line !== undefined && Math.abs(top - line.top) < (bottom - top) / 2;
    if (width === 0 || (clip && top >= clip.bottom) || (!goesOn && /\s/.test(char))) continue;
    if (clip && right > clip.right + 0.5) {
      if (goesOn && !isCut) line.text = line.text.replace(/.$/u, '…');
      isCut = true;
    } else if (goesOn) {
      line.text += char.replace(/\s/, ' ');
      if (/\S/.test(char)) [line.left, line.right] = [Math.min(line.left, left), Math.max(line.right, right)];
    } else {
      lines.push({ text: char, left, right, top, bottom });
    }
  }
  return lines;
}

class Tracer {
  readonly layers: Place[] = [];
  readonly bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  readonly #canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

  newLayer(place: Omit<Place, 'layer'>): Place {
    const added = { ...place, layer: shape('g', { opacity: place.opacity < 1 ? place.opacity : undefined }) };
    this.layers.push(added);
    return added;
  }

  /** Other programs know no `color-mix` or `oklab`, so a canvas turns each colour into sRGB. */
  paint(key: 'fill' | 'stroke', colour: string, opacity: number = 1): Attributes {
    if (/^(none|url|context)/.test(colour)) return { [key]: colour };
    this.#canvas.clearRect(0, 0, 1, 1);
    this.#canvas.fillStyle = colour;
    this.#canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = this.#canvas.getImageData(0, 0, 1, 1).data;
    if (alpha === 0) return { [key]: 'none' };
    const share = (opacity * alpha) / 255;
    return { [key]: `rgb(${red},${green},${blue})`, [`${key}-opacity`]: share < 1 ? share : undefined };
  }

  children(parent: Element, place: Place): void {
    for (const child of parent.childNodes) {
      if (child instanceof Text) this.#text(child, getComputedStyle(parent), place);
      else if (child instanceof Element) this.#element(child, place);
    }
  }

  #cover({ left, top, right, bottom }: Tracer['bounds']): void {
    const { bounds } = this;
    if (right <= left && bottom <= top) return;
    [bounds.left, bounds.top] = [Math.min(bounds.left, left), Math.min(bounds.top, top)];
    [bounds.right, bounds.bottom] = [Math.max(bounds.right, right), Math.max(bounds.bottom, bottom)];
  }

  #element(element: Element, outer: Place): void {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.visibility === 'hidden' || style.clipPath !== 'none') return;
    const opacity = Number(style.opacity);
    const z = style.zIndex === 'auto' ? outer.z : Number(style.zIndex);
    const isRaised = style.position !== 'static' || opacity < 1;
    const place = isRaised ? this.newLayer({ ...outer, z, opacity: outer.opacity * opacity }) : outer;
    if (element instanceof SVGSVGElement) return this.#svg(element, style, place);
    const box = element.getBoundingClientRect();
    this.#box(box, style, place);
    this.children(element, style.overflow === 'hidden' ? { ...place, clip: box } : place);
  }

  #box(box: DOMRect, style: CSSStyleDeclaration, { layer }: Place): void {
    const borders = SIDES.map((side) => {
      const [width, kind, colour] = ['width', 'style', 'color'].map((of) =>
        style.getPropertyValue(`border-${side}-${of}`),
      );
      const size = parseFloat(width);
      const paint = size > 0 && { ...this.paint('stroke', colour), 'stroke-width': size };
      return paint ? { ...paint, 'stroke-dasharray': dashesOf(kind, size) } : undefined;
    });
    const outline = new Set(borders.map((border) => JSON.stringify(border))).size === 1 ? borders[0] : undefined;
    const fill = this.paint('fill', style.backgroundColor);
    if (outline || fill.fill !== 'none') {
      const inset = (outline?.['stroke-width'] ?? 0) / 2;
      const [width, height] = [Math.max(0, box.width - 2 * inset), Math.max(0, box.height - 2 * inset)];
      const radius = style.borderTopLeftRadius;
      const rx = Math.min(parseFloat(radius) * (radius.endsWith('%') ? width / 100 : 1), width / 2, height / 2);
      layer.append(shape('rect', { x: box.x + inset, y: box.y + inset, width, height, rx, ...fill, ...outline }));
      this.#cover(box);
    }
    if (outline) return;
    const [xs, ys] = [
      [box.left, box.right, box.right, box.left, box.left],
      [box.top, box.top, box.bottom, box.bottom, box.top],
    ];
    borders.forEach((border, at) => {
      if (border) layer.append(shape('line', { x1: xs[at], y1: ys[at], x2: xs[at + 1], y2: ys[at + 1], ...border }));
    });
  }

  #text(node: Text, style: CSSStyleDeclaration, { layer, clip }: Place): void {
    if (node.data.trim() === '') return;
    this.#canvas.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const ascent = this.#canvas.measureText('x').fontBoundingBoxAscent;
    for (const line of linesOf(node, clip)) {
      const attributes = {
        x: line.left,
        y: line.top + ascent,
        // The reader's font may be wider than this one.
        textLength: line.right - line.left,
        lengthAdjust: 'spacingAndGlyphs',
        ...propertiesOf(style, FONT),
        'font-weight': Math.round(Number(style.fontWeight) / 100) * 100,
        'text-decoration': style.textDecorationLine === 'none' ? undefined : style.textDecorationLine,
        ...this.paint('fill', style.color),
      };
      const text = line.text.trimEnd();
      layer.append(shape('text', attributes, style.textTransform === 'uppercase' ? text.toUpperCase() : text));
      this.#cover(line);
    }
  }

  #svg(svg: SVGSVGElement, style: CSSStyleDeclaration, { layer }: Place): void {
    const { a, b, c, d, e, f } = svg.getScreenCTM()!;
    const group = shape('g', { transform: `matrix(${[a, b, c, d, e, f].map((each) => +each.toFixed(4)).join(' ')})` });
    this.#copyChildren(svg, group);
    layer.append(group);
    for (const part of style.overflow === 'visible' ? svg.children : [svg]) {
      if (part instanceof SVGGraphicsElement) this.#cover(part.getBoundingClientRect());
    }
  }

  /** The page's style sheets stay behind, so each shape gets what they gave it. */
  #copyChildren(from: Element, to: Element): void {
    for (const child of from.childNodes) {
      if (child instanceof Text) to.append(child.data);
      if (!(child instanceof Element) || child.localName === 'style') continue;
      const style = getComputedStyle(child);
      const own = Array.from(child.attributes).filter(({ name }) => !/^(class|style|aria-.*)$/.test(name));
      const copy = shape(child.localName, {
        ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
        ...propertiesOf(style, child instanceof SVGTextContentElement ? [...STROKE, ...FONT, 'text-anchor'] : STROKE),
        ...this.paint('fill', style.fill, Number(style.fillOpacity)),
        ...this.paint('stroke', style.stroke, Number(style.strokeOpacity)),
      });
      this.#copyChildren(child, copy);
      to.append(copy);
    }
  }
}

/** All that `root` holds, scrolled out of view or not, on the background of its panel. Undefined if that is nothing. */
export function traceSvg(root: Element, title: string): Traced | undefined {
  const tracer = new Tracer();
  tracer.children(root, tracer.newLayer({ z: 0, opacity: 1 }));
  const { left, top, right, bottom } = tracer.bounds;
  if (left === Infinity) return undefined;
  const [x, y] = [Math.floor(left) - MARGIN, Math.floor(top) - MARGIN];
  const [width, height] = [Math.ceil(right) + MARGIN - x, Math.ceil(bottom) + MARGIN - y];
  const ground = getComputedStyle(root.closest('.panel') ?? document.body).backgroundColor;
  const svg = shape('svg', { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  svg.append(
    shape('title', {}, title),
    shape('rect', { x, y, width, height, ...tracer.paint('fill', ground) }),
    ...tracer.layers
      .filter(({ layer }) => layer.hasChildNodes())
      .sort((a, b) => a.z - b.z)
      .map(({ layer }) => layer),
  );
  return { svg: new XMLSerializer().serializeToString(svg).replace(NOT_XML, '\ufffd'), width, height };
}
