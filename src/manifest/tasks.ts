// The work on manifests that codec workers do.
import type { Task } from '../runtime/task';
import type { ManifestEntry, ManifestFile } from '../spec/files';
import { decodeManifest, decodeManifestList, type EncodedFile, type EncodedManifest } from './decode';
import { encodeManifest, type ManifestContent } from './encode';

export const decodeManifestListTask: Task<EncodedFile, ManifestFile[]> = {
  name: 'decode-manifest-list',
  run: decodeManifestList,
};

export const decodeManifestTask: Task<EncodedManifest, ManifestEntry[]> = {
  name: 'decode-manifest',
  run: decodeManifest,
};

export const encodeManifestTask: Task<ManifestContent, Uint8Array> = {
  name: 'encode-manifest',
  run: encodeManifest,
  transfers: (bytes) => [bytes.buffer as ArrayBuffer],
};

export const MANIFEST_TASKS = [decodeManifestListTask, decodeManifestTask, encodeManifestTask];
