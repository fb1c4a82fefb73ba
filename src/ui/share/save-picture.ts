import { tick } from 'svelte';
import { BergyError } from '../../spec/errors';
import { download } from '../common/download';
import { capture } from './capture.svelte';
import { traceSvg, type Traced } from './trace-svg';

const SCALE = 2;
/** What every browser's canvas can hold. */
const MOST_SIDE = 16_000;
const MOST_PIXELS = 16_000_000;

async function rasterise({ svg, width, height }: Traced): Promise<Blob> {
  const scale = Math.min(SCALE, MOST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}

async function trace(target: Element, title: string): Promise<Traced | undefined> {
  capture.active = true;
  try {
    await tick();
    for (const animation of target.getAnimations({ subtree: true })) {
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    return traceSvg(target, title);
  } finally {
    capture.active = false;
  }
}

export async function savePicture(
  target: Element | null | undefined,
  name: string,
  format: 'svg' | 'png',
): Promise<void> {
  const traced = target && (await trace(target, name));
  if (!traced) throw new BergyError('NOT_FOUND', 'There is no picture yet.', { hint: 'Wait until it is drawn.' });
  download(`${name}.${format}`, format === 'svg' ? new Blob([traced.svg]) : await rasterise(traced));
}
