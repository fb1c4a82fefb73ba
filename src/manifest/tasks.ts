// The work on manifests that codec workers do.
import { compress, type WritableCodec } from '../formats/avro/codecs';
import type { Packed } from '../formats/avro/packed';
import type { Task } from '../runtime/task';
import type { ManifestFile } from '../spec/files';
import { decodeManifest, decodeManifestList, type EncodedFile, type EncodedManifest } from './decode';

export const decodeManifestListTask: Task<EncodedFile, ManifestFile[]> = {
  name: 'decode-manifest-list',
  run: decodeManifestList,
};

export const decodeManifestTask: Task<EncodedManifest, Packed> = {
  name: 'decode-manifest',
  run: decodeManifest,
  transfers: ({ buffer }) => [buffer],
};

export const compressBlockTask: Task<{ codec: WritableCodec; bytes: Uint8Array }, Uint8Array> = {
  name: 'compress-manifest-block',
  run: ({ codec, bytes }) => compress(codec, bytes),
  transfers: (bytes) => [bytes.buffer as ArrayBuffer],
};

export const MANIFEST_TASKS = [decodeManifestListTask, decodeManifestTask, compressBlockTask];
