// The work on manifests that codec workers do.
import type { Packed } from '../formats/avro/packed';
import type { Task } from '../runtime/task';
import type { ManifestFile } from '../spec/files';
import { decodeManifest, decodeManifestList, type EncodedFile, type EncodedManifest } from './decode';
import { encodeManifest, type ManifestContent } from './encode';

export const decodeManifestListTask: Task<EncodedFile, ManifestFile[]> = {
  name: 'decode-manifest-list',
  run: decodeManifestList,
};

export const decodeManifestTask: Task<EncodedManifest, Packed> = {
  name: 'decode-manifest',
  run: decodeManifest,
  transfers: ({ buffer }) => [buffer],
};

export const encodeManifestTask: Task<ManifestContent, Uint8Array> = {
  name: 'encode-manifest',
  run: encodeManifest,
  transfers: (bytes) => [bytes.buffer as ArrayBuffer],
};

export const MANIFEST_TASKS = [decodeManifestListTask, decodeManifestTask, encodeManifestTask];
