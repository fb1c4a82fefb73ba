// S3's upload in parts, so that a fault costs one part and not the file.
import pLimit from 'p-limit';
import { BergyError } from '../../spec/errors';
import type { IoContext } from '../file-io';
import type { HttpRequest, Reply } from '../http/transport';
import { codeOf, storeError, strangeReply } from './errors';
import { escapeXml, textOf } from './xml';

export interface UploadTarget {
  readonly location: string;
  send(query: Record<string, string>, request: HttpRequest, context?: IoContext): Promise<Reply>;
  /** Whether the file is there, with all of its bytes. */
  isComplete(): Promise<boolean>;
}

const PARTS_AT_ONCE = 3;

export async function uploadInParts(
  { location, send, isComplete }: UploadTarget,
  bytes: Uint8Array,
  partSize: number,
  context?: IoContext,
): Promise<void> {
  const text = (reply: Reply): string => new TextDecoder().decode(reply.body);
  const started = await send({ uploads: '' }, { method: 'POST' }, context);
  if (started.status !== 200) throw storeError(location, started);
  const uploadId = textOf(text(started), 'UploadId');
  if (!uploadId) throw strangeReply(location, 'the start of an upload');

  const sendPart = async (number: number): Promise<string> => {
    const body = bytes.subarray((number - 1) * partSize, number * partSize);
    const reply = await send({ partNumber: String(number), uploadId }, { method: 'PUT', body }, context);
    if (reply.status !== 200) throw storeError(location, reply);
    const tag = reply.headers.get('ETag');
    if (tag) return `<Part><PartNumber>${number}</PartNumber><ETag>${escapeXml(tag)}</ETag></Part>`;
    throw new BergyError('NETWORK', `The store hides the ETag that an upload of ${location} in parts needs.`, {
      location,
      hint: "Add ETag to the exposed headers in the bucket's CORS rule.",
    });
  };

  const limit = pLimit(PARTS_AT_ONCE);
  try {
    const count = Math.ceil(bytes.length / partSize);
    const parts = await Promise.all(Array.from({ length: count }, (_, i) => limit(sendPart, i + 1)));
    const body = `<CompleteMultipartUpload>${parts.join('')}</CompleteMultipartUpload>`;
    const headers = { 'Content-Type': 'application/xml' };
    const reply = await send({ uploadId }, { method: 'POST', headers, body }, context);
    if (text(reply).includes('</CompleteMultipartUploadResult>')) return;
    // An attempt whose reply was lost has used the upload up.
    if (codeOf(reply) === 'NoSuchUpload' && (await isComplete())) return;
    // S3 can fail after it has sent 200, and then says so in the body.
    throw storeError(location, { ...reply, refusal: reply.refusal ?? text(reply) });
  } catch (error) {
    limit.clearQueue();
    // Parts that are left behind are invisible, and are charged for.
    await send({ uploadId }, { method: 'DELETE' }).catch(() => {});
    throw error;
  }
}
